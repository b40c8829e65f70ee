"""`verify` on one answer."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from toolkit import Decision, RequirementNotMet, ToolkitError, UsageError
from toolkit.readers import answers

SOURCE = """
The council closed the Mill Street bridge on Monday. Engineers had found 14 cracks in its deck.
Mayor Ann Weber flew to Porto. She said that repairs will cost $2 million. 3 people died in a crash.
"""
# A claim, its label, and the words that are marked with their reason.
CLAIMS = [
    ("The council closed the **Mill Street bridge** on Monday [1].", "supported", []),
    ("Three people died.", "supported", []),
    ("The bridge, which had 14 cracks, was closed on Monday.", "unconfirmed", []),
    ("Der Zug fährt nach Berlin.", "unconfirmed", []),
    (
        "Repairs will cost $5 million.",
        "contradicted",
        [("$5 million", "the source says $2 million, not $5 million")],
    ),
    ("Ann Weber 🐝 flew to Lisbon.", "not_found", [("Lisbon", "no passage mentions Lisbon")]),
    (
        "Penguins adore jazz.",
        "not_found",
        [("Penguins adore jazz", "no passage mentions “Penguins adore jazz”")],
    ),
]
CHATTER = ["Sure!", "## Bridge closure", "What happens next?", "Let me know if you need more!"]
ANSWER = "\r\n\r\n".join([*CHATTER, *(each[0] for each in CLAIMS)])
CHUNKS = [
    {"id": "post", "text": "Letters arrive within five days."},
    {"id": "care", "text": "The warranty covers defects."},
]


@pytest.fixture(scope="module")
def checked(checker):
    return checker.verify(ANSWER, SOURCE)


@pytest.fixture
def files(fresh):
    Path("notes").mkdir()
    Path("article.txt").write_text("Engineers had found 14 cracks.")
    Path("notes/trip.md").write_text("# Trip\n\nThe mayor flew to Porto.")
    Path("answer.txt").write_text("Hello! Engineers found 40 cracks.<n>The mayor flew to Porto.")


def marks(row):
    return [(span["words"], span["reason"]) for span in row["spans"]]


def test_each_claim_has_its_label_and_only_its_faulty_words_are_marked(checked, checker):
    assert [(row["claim"], row["label"], marks(row)) for row in checked] == CLAIMS
    for part in (
        part for row in checked for part in (*row["spans"], row | {"words": row["claim"]})
    ):
        assert ANSWER[part["start_offset"] : part["end_offset"]] == part["words"]
    assert not checker.path.exists()


def test_one_result_tells_of_the_whole_answer(checked):
    whole = json.loads(json.dumps(checked.to_dict()))
    assert (whole["faithful"], whole["score"], whole["claims"]) == (False, 0, list(checked))
    assert whole["reason"] == (
        "Not supported: 5 of 7 claims. “Repairs will cost $5 million.” is contradicted: the source "
        "says $2 million, not $5 million. Passed over: 4 sentences."
    )
    assert [each["words"].lstrip("# ") for each in whole["passed_over"]] == [
        x.lstrip("# ") for x in CHATTER
    ]


@pytest.mark.parametrize(
    ("answer", "source", "label"),
    [
        ("Three people died.", [], "not_found"),
        ("Der Zug fährt.", "Der Zug fährt.", "unconfirmed"),
        ("The train leaves at noon.", "Der Zug fährt um zwölf Uhr vom Bahnhof ab.", "unconfirmed"),
        ("<think>The user wants to know who died.", SOURCE, "unconfirmed"),
        ("Try this:\n```python\nbridge.close(now=True)\n```", SOURCE, "unconfirmed"),
    ],
)
def test_nothing_passes_because_it_was_not_checked(checker, answer, source, label):
    found = checker.verify(answer, source, threshold=0, system=lambda pairs: ["yes"] * len(pairs))
    assert (found.faithful, [row["label"] for row in found]) == (False, [label])


@pytest.mark.slow
def test_a_pronoun_and_a_short_answer_are_made_to_stand_alone(checker):
    _, said = checker.verify(
        "Ann Weber flew to Porto. She said that repairs will cost $2 million.", SOURCE
    )
    assert said["hypothesis"] == "Ann Weber said that repairs will cost $2 million."
    assert said["label"] == "supported"
    for reply, label in [("Yes.", "supported"), ("No.", "contradicted")]:
        (row,) = checker.verify(reply, SOURCE, question="Did the council close the bridge?")
        assert row["label"] == label


def test_a_pronoun_does_not_stand_for_what_its_own_possessive_has(checker):
    *_, last = checker.verify("The bridge is old. Its deck is wide. It is shut.", SOURCE)
    assert last["hypothesis"] == "The bridge is shut."
    *_, last = checker.verify("Ann Weber drove. Her car is old. It is red.", SOURCE)
    assert last["hypothesis"] == "The car is red."


@pytest.mark.parametrize(
    "aside",
    [
        "Just holler if you'd like a hand drafting the letter.",
        "That's a sensible thing to wonder.",
        "If you hit a snag, paste it here and we'll untangle it together.",
    ],
)
def test_a_remark_to_the_reader_at_either_end_is_never_flagged(checker, aside):
    fact = "Engineers had found 14 cracks."
    found = checker.verify(f"{aside} {fact}\n\n{aside}", SOURCE, system=_denies_talk)
    assert [row["label"] for row in found] == ["unconfirmed", "supported", "unconfirmed"]


@pytest.mark.parametrize(
    "invented", ["Take the ferry to Lisbon.", "Penguins adore jazz.", "Pay the toll of $9."]
)
def test_an_invented_last_sentence_is_still_flagged(checker, invented):
    found = checker.verify(
        f"Engineers had found 14 cracks. {invented}", SOURCE, system=_denies_talk
    )
    assert [row["label"] for row in found] == ["supported", "not_found"]


def test_the_words_that_speak_of_the_sources_are_not_sought_in_them(checker):
    source = "passage 1: The cat sat.\n\npassage 2: Mend the bridge with bolts."
    claim = "Passage 2 provides instructions for mending the bridge with 40 bolts."
    (row,) = checker.verify(claim, source)
    assert marks(row) == [("40", "no passage mentions 40")]


def test_a_name_in_another_spelling_is_not_called_absent_without_more(checker):
    (row,) = checker.verify("Ann Webber flew to Porto.", "The mayor, Weber, flew to Porto.")
    assert row["reason"].endswith("Ann Webber (the source has a similar word, Weber)")
    (row,) = checker.verify("Sales fell because of COVID-19.", "Sales fell because of COVID.")
    assert row["reason"].endswith("COVID-19 (the source has a similar word, COVID)")
    (row,) = checker.verify("The NPhA objected.", "The National Pharmacy Association objected.")
    assert row["spans"] == []


def test_a_record_full_of_foreign_names_is_english(checker):
    names = ["Ząbki Górne", "Łąka Śląska", "Trzcianka Dąbrowa", "Świerże Kościelne"]
    record = {
        "teams": [{"shortName": x, "slug": x.lower(), "homeTown": x, "wins": 3} for x in names]
    }
    (row,) = checker.verify("Ząbki Górne has 3 wins.", record, system=_accepts)
    assert row["label"] == "supported"


def _accepts(pairs):
    return ["entailment"] * len(pairs)


def _denies_talk(pairs):
    return ["entailment" if "cracks" in hypothesis else "neutral" for _, hypothesis in pairs]


@pytest.mark.parametrize(
    ("citation", "expected"),
    [
        ("[2]", []),
        ("[1][2]", []),
        ("[1]", [("[1]", "the support is in care, and not in what it cites")]),
        ("[7]", [("[7]", "it cites a source that was not given")]),
    ],
)
def test_a_claim_is_held_to_what_it_cites(checker, citation, expected):
    (row,) = checker.verify(f"The warranty covers defects {citation}.", CHUNKS)
    assert (row["label"], marks(row)) == ("not_found" if expected else "supported", expected)


def test_a_function_is_taken_at_its_word_unless_a_value_conflicts(checker):
    verdicts = {
        "Engineers": "entailment",
        "Three": Decision("contradiction", rationale="I doubt it."),
        "The": None,
        "Penguins": "entailment",
        "Ann": {"entailment": 0.4, "not_entailment": 0.6},
    }
    asked = []

    def contrary(pairs):
        asked.extend(pairs)
        return [verdicts[hypothesis.split()[0]] for _, hypothesis in pairs]

    answer = "Engineers found 40 cracks. Three people died. The UN sent aid. Penguins adore jazz. Ann left."
    rows = checker.verify(answer, SOURCE, system=contrary)
    assert [row["label"] for row in rows] == [
        "contradicted",
        "contradicted",
        None,
        "supported",
        "unconfirmed",
    ]
    assert rows[1]["reason"] == "I doubt it."
    assert [text for text, _ in asked] == [" ".join(SOURCE.split())] * 4
    assert checker.verify("Ann left.", SOURCE, system=contrary, threshold=0.3).faithful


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


@pytest.mark.slow
def test_threads_wait_for_each_other(fresh):
    def work(number):
        if number % 3 == 0:
            return fresh.verify(
                file=[{"source": SOURCE, "answer": "Ann sang."}], name=f"s{number}"
            )[0]["n"]
        return (
            fresh.verify("3 people died in a crash.", SOURCE).faithful
            if number % 3 == 1
            else len(fresh.sql("select 1"))
        )

    work(0)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(1, 9))) == [1] * 8


@pytest.mark.usefixtures("files")
def test_the_command_takes_several_sources_and_names_its_judge(cli):
    done = cli(
        "verify", "answer.txt", "--source", "article.txt", "notes", "--require", "faithful=1"
    )
    assert done.code == 3
    assert "Engineers found [40] cracks.\n              - the source says 14, not 40" in done.out
    assert "Supported: 1 of 2. Passed over, and not checked: 1." in done.out
    assert "without a model" in done.err
    assert "pip install '.[neural]'" in done.err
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


@pytest.mark.parametrize(
    ("answer", "is_carried"),
    [
        ("**Students:** Entry is free.", True),
        ("**New members:** Parking costs $2.", True),
        ("**Children:** Entry is free.", False),
        ("**Admission policy:** Entry is free for children.", False),
    ],
)
def test_a_label_counts_where_the_sources_tell_its_kind_from_another(checker, answer, is_carried):
    source = (
        "Entry is free for children. Students pay $4 for entry. "
        "Parking costs $2 for founding members."
    )
    (claim,) = checker.verify(answer, source)
    assert (":" in claim["hypothesis"]) == is_carried
    assert not (is_carried and claim["label"] == "supported")


@pytest.mark.parametrize(
    ("answer", "source", "asked"),
    [
        ("The shop shuts at 6 pm.", "Its doors shut at 18:00.", "The shop shuts at 18:00."),
        ("The dose is 2 g.", "Patients get a dose of 2,000 mg.", "The dose is 2,000 mg."),
        ("Sales rose by $3 million.", "Sales went from $7 million to $10 million.", "Sales rose."),
        ("The shop has 12 tills.", "Twelve tills stand in the shop.", "The shop has 12 tills."),
    ],
)
def test_a_judge_is_spared_conversions_and_sums(checker, answer, source, asked):
    seen = []

    def judge(pairs):
        seen.extend(hypothesis for _, hypothesis in pairs)
        return ["entailment"] * len(pairs)

    assert checker.verify(answer, source, system=judge).faithful
    assert seen == [asked]


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("Hotel Alba has free parking.", "the source says “free parking: no”"),
        ("Hotel Alba has no free parking.", None),
        ("Hotel Bruma has free parking.", None),
    ],
)
def test_a_field_that_says_no_fails_a_claim_whatever_the_judge_says(checker, claim, reason):
    def agreeing(pairs):
        return ["entailment"] * len(pairs)

    hotels = [
        {"name": "Hotel Alba", "free_parking": False},
        {"name": "Hotel Bruma", "free_parking": True},
    ]
    (found,) = checker.verify(claim, hotels, system=agreeing)
    assert found["reason"] == reason


def test_a_claim_that_is_new_in_several_places_is_marked_whole(checker):
    claim = "Angry penguins at the Mill Street bridge in Porto on Monday adore loud jazz."
    (found,) = checker.verify(claim, SOURCE, system=doubting)
    assert [span["words"] for span in found["spans"]] == [claim]


def doubting(pairs):
    return ["neutral"] * len(pairs)
