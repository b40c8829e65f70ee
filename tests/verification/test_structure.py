"""Without a model, a claim is supported only where one line of the source shows it."""

import random

import pytest

from toolkit import Workspace

SHOWN = [
    (
        "The council closed the Mill Street bridge on Monday.",
        "The bridge was closed by the council.",
    ),
    ("The council closed the bridge.", "The council shut the bridge."),
    ("12 people were injured and 3 people died in a crash.", "Three people died."),
    ("Engineers had found 14 cracks in its deck.", "Engineers found over ten cracks."),
    ("The daily dose is 2 g.", "The daily dose is 2,000 mg."),
    ("Ann Weber flew to Porto. She signed the lease.", "Ann Weber signed the lease."),
    ("Tom: I disagree.\nPriya: Fine. I will update the budget.", "Priya will update the budget."),
    ("The firm, which built the bridge, went bankrupt.", "The firm built the bridge."),
    ("The ferry left late because the engine had failed.", "The engine had failed."),
    ("The firm did not comment.", "The firm did not comment."),
    ("The otter chased a heron.", "The otter chased a bird."),
    ("No otter swam.", "No young otter swam."),
    (
        "| Plan | Price | Users |\n|---|---|---|\n| Team | $25 | 15 |",
        "| Plan | Price |\n|---|---|\n| Team | $25 |",
    ),
    (
        "The committee approved the reno-\nvation of the ﬁnal ﬂoor.",
        "The committee approved the renovation.",
    ),
]
NOT_SHOWN = [
    (
        "The price of bread rose. A clerk dropped an item. The bus has 17 seats.",
        "The price of item 17 rose.",
    ),
    ("The bridge may reopen in June.", "The bridge reopened in June."),
    ("The bridge will reopen in June.", "The bridge reopened in June."),
    ("Staff may work at home.", "Staff must work at home."),
    ("If the river rises, the council closes the bridge.", "The council closes the bridge."),
    ("If the river rose, we left.", "The river rose."),
    ("The firm denied that it had paid the mayor.", "The firm had paid the mayor."),
    ("The paper claimed that the firm paid the mayor.", "The firm paid the mayor."),
    ("It is not true that the firm paid the mayor.", "The firm paid the mayor."),
    ("Nobody said that the firm paid the mayor.", "The firm paid the mayor."),
    ("The firm allegedly paid the mayor.", "The firm paid the mayor."),
    ("The firm failed to pay the mayor.", "The firm paid the mayor."),
    ("The firm plans to build a bridge.", "The firm builds a bridge."),
    ("The firm left without paying the mayor.", "The firm paid the mayor."),
    ("Did the firm pay the mayor?", "The firm paid the mayor."),
    ("The firm paid the mayor or the judge.", "The firm paid the mayor."),
    ("The firm paid the mayor or the judge.", "The firm paid the judge."),
    ("Either the firm paid or the bank paid.", "The bank paid."),
    ("Ann is the former mayor.", "Ann is the mayor."),
    ("Ann was the mayor.", "Ann is the mayor."),
    ("Ann used to smoke.", "Ann smokes."),
    ("Some guests left.", "All guests left."),
    ("Few guests left.", "The guests left."),
    ("No young otter swam.", "No otter swam."),
    ("No otter chased a heron.", "No otter chased a bird."),
    ("The firm did not comment on Monday.", "The firm did not comment."),
    ("All staff except contractors get a bonus.", "All staff get a bonus."),
    ("All staff except contractors get a bonus.", "Contractors get a bonus."),
    ("Senior clerks get a bonus.", "Clerks get a bonus."),
    ("Only members can borrow books.", "Members can borrow only books."),
    ("You can take it with milk unless you have gout.", "You can take it with milk."),
    ("The doctor near the actor danced.", "The actor danced."),
    ("The mayor's son bought the mill.", "The mayor bought the mill."),
    (
        "The cloud unit earned $2 million and the tool unit earned $7 million.",
        "The cloud unit earned $7 million.",
    ),
    ("Ann bought a barge and Bob bought a mill.", "Ann bought a mill."),
    ("Income fell from $380 to $310.", "Income fell from $310 to $380."),
    ("The train goes from Oslo to Bergen.", "The train goes from Bergen to Oslo."),
    ("The Titan is faster than the Aero.", "The Aero is faster than the Titan."),
    ("The judge was paid by the mayor.", "The judge paid the mayor."),
    ("Members may borrow up to six books.", "Members may borrow at least six books."),
    ("The ferry almost sank.", "The ferry sank."),
    ("The shop opens at 10 pm.", "The shop opens at 10 am."),
    ("The dose is 500 mg.", "The dose is 500 mcg."),
    ("Tickets cost € 20. On May 5, 200 people came.", "5,200 people came in May."),
    (
        "Tom: I will call the vendor.\nPriya: I will update the budget.",
        "Tom will update the budget.",
    ),
    (
        "Ann Weber flew to Porto. Bob Ray stayed. He signed the lease.",
        "Ann Weber signed the lease.",
    ),
    (
        "These are myths, and not true:\n- Carrots improve night vision.",
        "Carrots improve night vision.",
    ),
]
CONFLICTS = [
    (
        "Engineers had found 14 cracks.",
        "Engineers found 40 cracks.",
        "40",
        "the source says 14, not 40",
    ),
    (
        "The council sued the firm that built it.",
        "The firm sued the council.",
        "firm sued the council",
        "in the source it is the council that sued the firm",
    ),
    (
        "The firm did not comment.",
        "The firm commented.",
        "commented",
        "the source has “comment” under “not”",
    ),
    (
        "The council closed the bridge on Monday.",
        "The council did not close the bridge.",
        "close",
        "the source has “closed” without a negation",
    ),
    (
        "Traffic has increased on nearby roads.",
        "Traffic has decreased.",
        "decreased",
        "the source says “increased”, not “decreased”",
    ),
]
TRUE_IN_OTHER_WORDS = [
    ("Ann met Bob.", "Bob met Ann."),
    ("The firm did not comment on Monday. The firm commented on Friday.", "The firm commented."),
    ("The United Nations sent aid.", "The UN sent aid."),
    ("Prices did not rise.", "Prices did not increase."),
    ("Sales were $200 in May and $300 in June.", "Sales grew by $100."),
]


@pytest.fixture(scope="module")
def outcomes(checker, tmp_path_factory):
    """Each case's one claim, all checked as a set."""
    cases = [each[:2] for each in (*SHOWN, *NOT_SHOWN, *CONFLICTS, *TRUE_IN_OTHER_WORDS)]
    own = Workspace(tmp_path_factory.mktemp("cases") / "cases.duckdb")
    own._warm = checker._warm
    own.verify(file=[{"source": source, "answer": answer} for source, answer in cases])
    rows = own.sql("from claims order by answer_id::int")
    return dict(zip(cases, rows, strict=True))


@pytest.mark.parametrize("case", SHOWN, ids=lambda case: case[1])
def test_a_line_shows_it(outcomes, case):
    row = outcomes[case]
    assert (row["label"], row["spans"], row["reason"]) == ("supported", [], None)
    assert row["score"] >= 0.5


@pytest.mark.parametrize("case", NOT_SHOWN, ids=" => ".join)
def test_shared_words_show_nothing(outcomes, case):
    assert outcomes[case]["label"] != "supported"
    assert outcomes[case]["score"] < 0.5
    assert outcomes[case]["reason"]


@pytest.mark.parametrize(("source", "answer", "words", "reason"), CONFLICTS)
def test_a_conflict_marks_its_words_and_says_what_the_source_has(
    outcomes, source, answer, words, reason
):
    row = outcomes[source, answer]
    assert (row["label"], row["score"]) == ("contradicted", 0)
    assert [(span["words"], span["reason"]) for span in row["spans"]] == [(words, reason)]


@pytest.mark.parametrize("case", TRUE_IN_OTHER_WORDS, ids=lambda case: case[1])
def test_a_true_claim_is_not_flagged(outcomes, case):
    assert outcomes[case]["label"] in ("supported", "unconfirmed")


def test_a_conflict_fails_at_any_threshold(checker):
    source, answer = (" ".join(case[side] for case in CONFLICTS[:3]) for side in (0, 1))
    assert [row["label"] for row in checker.verify(answer, source, threshold=0)] == [
        "contradicted"
    ] * 3


def test_sentences_made_of_a_long_sources_words_do_not_pass(checker):
    chance = random.Random(0)
    people = ["miller", "clerk", "pilot", "tailor", "judge", "baker", "nurse", "guard"]
    verbs = ["painted", "sold", "repaired", "inspected", "rented", "cleaned"]
    things = ["barge", "mill", "tower", "wagon", "cottage", "bridge", "fence", "piano"]
    every = [f"The {who} {verb} the {what}." for who in people for verb in verbs for what in things]
    chance.shuffle(every)
    rows = checker.verify(" ".join(every[290:310]), " ".join(every[:300]))
    assert [row["label"] == "supported" for row in rows] == [True] * 10 + [False] * 10
