"""`verify` on one answer."""

from pathlib import Path

import pytest

from toolkit import Decision, RequirementNotMet, ToolkitError, UsageError, Workspace
from toolkit.readers import answers

SOURCE = """
The council closed the Mill Street bridge on Monday. Engineers had found 14 cracks in its deck.
The council sued the firm that built it. Mayor Ann Weber flew to Porto. She said that repairs will
cost $2 million. The bridge may reopen in June. The firm did not comment. Traffic has increased on
nearby roads. 12 people were injured and 3 people died in a crash there. The United Nations sent aid.
"""
SUPPORTED = [
    "The council closed the **Mill Street bridge** on Monday [1].",
    "Three people died.",
    "**Outcome:** The council sued the firm.",
    "Engineers found over ten cracks.",
    "The council shut the bridge.",
    "The UN sent aid.",
    "The bridge, which had 14 cracks, was closed on Monday.",
]
# A claim, its label, the words that are marked, and the reason.
FAULTS = [
    ("Engineers found 40 cracks.", "contradicted", "40", "the source says 14, not 40"),
    ("12 people died in a crash.", "contradicted", "12", "the source says 3, not 12"),
    (
        "Repairs will cost $5 million.",
        *("contradicted", "5 million", "the source says 2 million, not 5 million"),
    ),
    (
        "The firm sued the council.",
        *("contradicted", "firm sued the council"),
        "in the source it is the council that sued the firm",
    ),
    (
        "Engineers closed the bridge.",
        *("contradicted", "Engineers", "in the source it is the council that closed the bridge"),
    ),
    ("The firm commented.", "contradicted", "commented", "the source has “comment” under “not”"),
    (
        "Traffic has decreased on nearby roads.",
        *("contradicted", "decreased", "the source says “increased”, not “decreased”"),
    ),
    (
        "The council closed the Mill Street bridge on Monday after a bribery scandal.",
        *("not_found", "after a bribery scandal", "no passage mentions “bribery scandal”"),
    ),
    ("**Repairs: $9 million**", "not_found", "9 million", "no passage mentions 9 million"),
    (
        "The council closed the bridge in June.",
        "contradicted",
        "June",
        "the source says Monday, not June",
    ),
    ("🐝 Ann Weber flew to Lisbon.", "not_found", "Lisbon", "no passage mentions Lisbon"),
    (
        "The council sued the firm for bribery.",
        "not_found",
        "bribery",
        "no passage mentions “bribery”",
    ),
]
CHATTER = [
    "Sure! Here is a summary of the article:",
    "## Bridge closure",
    "What happens next?",
    "Great question!",
    "The provided context does not mention the architect.",
    "Unfortunately, I cannot find that in the documents.",
    "Feel free to ask if anything is unclear!",
    "Let me know if you need anything else!",
]
ANSWER = "\r\n\r\n".join([*CHATTER, *SUPPORTED, *(each[0] for each in FAULTS)])


@pytest.fixture(scope="module")
def checker(tmp_path_factory):
    return Workspace(tmp_path_factory.mktemp("verify") / "absent.duckdb")


@pytest.fixture(scope="module")
def claims(checker):
    return {row["claim"]: row for row in checker.verify(ANSWER, SOURCE)}


@pytest.fixture
def files(checker, monkeypatch):
    monkeypatch.setattr("toolkit.cli.options.workspace", lambda _db: checker)
    Path("notes").mkdir()
    Path("article.txt").write_text("Engineers had found 14 cracks.")
    Path("notes/trip.md").write_text("# Trip\n\nThe mayor flew to Porto.")
    Path("answer.txt").write_text("Engineers found 40 cracks.<n>The mayor flew to Porto.")


def test_what_asserts_nothing_is_passed_over(claims, checker):
    assert list(claims) == [*SUPPORTED, *(each[0] for each in FAULTS)]
    assert all(ANSWER[r["start_offset"] : r["end_offset"]] == text for text, r in claims.items())
    assert not checker.path.exists()


@pytest.mark.parametrize("claim", SUPPORTED)
def test_a_supported_claim_has_no_marks(claims, claim):
    row = claims[claim]
    assert (row["label"], row["spans"]) == ("supported", [])
    assert row["score"] >= 0.5


@pytest.mark.parametrize(("claim", "label", "words", "reason"), FAULTS)
def test_only_the_faulty_words_are_marked_with_a_reason(claims, claim, label, words, reason):
    (span,) = claims[claim]["spans"]
    marked = ANSWER[span["start_offset"] : span["end_offset"]]
    assert (claims[claim]["label"], marked, span["reason"]) == (label, words, reason)
    assert span["words"] == words
    assert claims[claim]["score"] < 0.5


def test_sentences_that_support_a_claim_together_are_joined(claims):
    assert claims[SUPPORTED[-1]]["passage"] == (
        "The council closed the Mill Street bridge on Monday. "
        "Engineers had found 14 cracks in its deck."
    )


def test_a_pronoun_is_resolved_and_a_broken_proof_is_a_reason(checker):
    answer = "Ann Weber flew to Porto. She said that repairs will cost $2 million. "
    _, said, reopened = checker.verify(answer + "The bridge reopened in June.", SOURCE)
    assert said["hypothesis"] == "Ann Weber said that repairs will cost $2 million."
    assert said["passage"].startswith("Mayor Ann Weber flew to Porto. She said")
    assert reopened["label"] == "not_found"
    assert "“may” is dropped" in reopened["spans"][0]["reason"]


def test_an_item_is_judged_with_its_lead_in(checker):
    rows = checker.verify("Closed bridges:\n- Mill Street\n- Porto", SOURCE)
    assert [row["hypothesis"] for row in rows] == [
        "Closed bridges: Mill Street",
        "Closed bridges: Porto",
    ]


def test_numbers_that_the_source_writes_otherwise_are_no_conflict(checker):
    source = "The drug cut pain by 0.8% (95% CI, 0.5 to 1.1; P<0.001). It earned $1.2 billion."
    answer = "The drug cut pain by 0.8% (95% CI 0.5-1.1, p < 0.001). It earned $1.2B."
    assert [row["spans"] for row in checker.verify(answer, source)] == [[], []]


def test_a_function_is_taken_at_its_word_on_at_most_three_passages(checker):
    asked = []

    def contrary(pairs):
        asked.extend(pairs)
        no = Decision("contradiction", rationale="I doubt it.")
        return [{"Three": no, "The": None}.get(h.split()[0], "entailment") for _, h in pairs]

    answer = "Engineers found 40 cracks. Three people died. The UN sent aid. Penguins adore jazz."
    rows = checker.verify(answer, SOURCE, system=contrary)
    assert [row["label"] for row in rows] == ["supported", "contradicted", None, "not_found"]
    assert rows[1]["spans"][0]["reason"] == "I doubt it."
    assert rows[3]["passage"] is None
    assert 3 <= len(asked) == len(set(asked)) <= 9


def test_the_end_of_a_long_source_is_read(checker):
    filler = " ".join(f"Ship {n} left the harbour." for n in range(1500))
    (row,) = checker.verify("The vet cured a llama.", f"{filler} The vet cured a llama.")
    assert (row["label"], row["passage"]) == ("supported", "The vet cured a llama.")


def test_a_gate_carries_the_claims(checker):
    answer = "Three people died. Engineers found 40 cracks."
    assert len(checker.verify(answer, SOURCE, require="supported>=0.5")) == 2
    with pytest.raises(RequirementNotMet, match=r"has contradicted 0\.5") as failure:
        checker.verify(answer, SOURCE, require="contradicted=0")
    assert [row["label"] for row in failure.value.rows] == ["supported", "contradicted"]


def test_a_higher_threshold_flags_more(checker):
    (row,) = checker.verify(SUPPORTED[-1], SOURCE, threshold=0.99)
    assert row["label"] == "not_found"


@pytest.mark.usefixtures("files")
def test_the_command_takes_several_sources(cli):
    done = cli(
        "verify", "answer.txt", "--source", "article.txt", "notes", "--require", "faithful=1"
    )
    assert done.code == 3
    assert "Engineers found [40] cracks.\n              - the source says 14, not 40" in done.out
    assert "Supported: 1 of 2." in done.out
    assert "hybrid is more accurate" in done.err
    rows = cli("verify", "answer.txt", "--source", "notes", "--format", "json").rows
    assert [row["documents"] for row in rows] == [[], ["notes/trip.md"]]


@pytest.mark.usefixtures("files")
@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("answer.txt", 2, "Give either ANSWER --source"),
        ("--source article.txt notes answer.txt", 2, "Which is the answer?"),
        ("answer.txt --source article.txt --by model", 2, "--by goes with --file"),
        ("answer.txt --source absent.txt", 1, "There is no file or folder absent.txt"),
        ("empty.txt --source article.txt", 1, "the answer is empty"),
        ("answer.txt --source empty.txt", 1, "holds no text"),
        ("answer.txt --source binary.txt", 1, "is not UTF-8 text"),
        ("answer.txt --source article.txt --html article.txt", 1, "did not write it"),
        ("answer.txt --source article.txt --threshold 2", 2, "from 0 to 1"),
    ],
)
def test_bad_input_gets_one_message(cli, arguments, code, message):
    Path("empty.txt").write_text(" \n")
    Path("binary.txt").write_bytes(b"a\0b")
    done = cli("verify", *arguments.split())
    assert (done.code, done.out) == (code, "")
    assert message in done.err


def test_input_past_the_limit_is_refused_and_not_cut(checker):
    with pytest.raises(ToolkitError, match="the limit is 1,000,000"):
        checker.verify("Ann left.", ["Ann left. " * (answers.LONGEST_SOURCE // 20 + 1)] * 2)


def test_a_file_name_is_not_taken_for_an_answer(checker):
    with pytest.raises(UsageError, match=r"give Path\('answer.txt'\)"):
        checker.verify("answer.txt", SOURCE)
