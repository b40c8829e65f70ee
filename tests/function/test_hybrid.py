"""`hybrid` over a function, an imported run and a built-in system."""

import shutil

import pytest

from tests.reporting.markup import read_site, text
from toolkit import ToolkitError, Workspace

pytestmark = pytest.mark.slow  # for the time that their fixtures take

PAIRS = {
    "swapped": ("The lawyer hired the pilot.", "The pilot hired the lawyer.", "neutral"),
    "broadened": ("No poodle barked.", "No dog barked.", "neutral"),
    "narrowed": ("No dog barked.", "No poodle barked.", "entailment"),
    "paraphrase": ("The test was a piece of cake.", "The test was easy.", "entailment"),
    "opposed": ("The shop is open.", "The shop is closed.", "contradiction"),
}
WRONG = ["entailment", "entailment", "contradiction", "entailment", "contradiction"]
GOLDS = [gold for *_, gold in PAIRS.values()]
OVERRULED = {"swapped": "argument_swapped", "broadened": "edit_down", "narrowed": "proved_downward"}


@pytest.fixture(scope="module")
def _imported(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("hybrid") / "d.duckdb")
    rows = [{"id": k, "text": t, "hypothesis": h, "label": g} for k, (t, h, g) in PAIRS.items()]
    workspace.build_db(rows, name="d", systems="always-true")
    workspace.import_run(WRONG, "d", as_name="theirs")
    workspace.score("hybrid", over="theirs")
    return workspace


@pytest.fixture
def imported(_imported):
    return Workspace(shutil.copyfile(_imported.path, "entailment.duckdb"))


def decisions(workspace, system="hybrid"):
    return workspace.sql("from predictions where system = $s order by position", {"s": system})


def labels(workspace, system="hybrid"):
    return [row["label"] for row in decisions(workspace, system)]


def test_it_overrules_in_either_direction_and_leaves_the_rest(imported):
    assert labels(imported) == GOLDS
    assert labels(imported, "theirs") == WRONG
    rows = imported.sql("from overrulings")
    assert {row["pair_id"]: row["kind"] for row in rows} == OVERRULED
    assert all(row["correct"] and row["label"] != row["model_label"] for row in rows)


def test_explain_gives_the_reason(imported):
    shown = str(imported.explain("d", "broadened", "hybrid"))
    assert "“poodle” is replaced by the broader “dog”" in shown
    assert imported.explain("d", "paraphrase", "hybrid").evidence["overrulings"] == []


def test_the_report_says_how_often_each_kind_was_right(imported):
    imported.annotate("d", "swapped", gold="entailment")
    section = text(read_site(imported.report("site"))["index.html"]).partition("Overrulings")[2]
    assert "verdict on 3 pairs, and is right on 2 of them" in section
    assert all(kind.replace("_", " ") in section for kind in OVERRULED.values())


def test_probabilities_follow_the_new_verdict(imported):
    names = ["entailment", "neutral", "contradiction"]
    chances = [[0.7, 0.1, 0.2] if each == "entailment" else [0.1, 0.2, 0.7] for each in WRONG]
    imported.import_run(chances, "d", as_name="soft", labels=names)
    imported.score("hybrid", over="soft", as_name="mended")
    rows = decisions(imported, "mended")
    for row in rows:
        own = {name: row[f"p_{name}"] for name in names}
        assert sum(own.values()) == pytest.approx(1)
        assert (max(own, key=own.get), row["score"]) == (row["label"], row["p_entailment"])
    assert [row["score"] for row in rows] == pytest.approx([0.1, 0.1, 0.9, 0.7, 0.1])


def test_it_follows_a_run_that_is_replaced(imported):
    imported.import_run(GOLDS[:3] + ["neutral"] * 2, "d", as_name="theirs", replace=True)
    imported.eval("hybrid")
    assert labels(imported) == GOLDS[:3] + ["neutral"] * 2
    assert not imported.sql("from overrulings")


def test_it_reuses_the_answers_of_a_function(imported, model):
    imported.score("model.py:predict", as_name="mine")
    assert len(model.asked()) == len(PAIRS)
    imported.score("hybrid", over="mine")
    assert model.asked() == []
    assert labels(imported)[:3] == ["neutral", "neutral", "entailment"]


def test_it_scores_a_base_that_has_no_run_yet(imported):
    imported.score("hybrid", over="bow")
    assert labels(imported, "bow")[0] == "entailment"
    assert labels(imported)[0] == "not_entailment"


def test_judge_asks_the_model_and_overrules_it(judge):
    def credulous(pairs):
        return ["entailment"] * len(pairs)

    found = judge(*PAIRS["swapped"][:2], "hybrid", over=credulous)
    assert (found.entailed, found.basis) == (False, "structure")
    assert judge(*PAIRS["paraphrase"][:2], "hybrid", over=credulous).entailed


def test_it_leaves_the_model_alone_beyond_minimal_pairs_and_short_clauses(workspace):
    entailed = [
        ("Both teacher and pupil share the blame.", "The pupil shares the blame."),
        ("The cook was not really happy.", "The cook was not happy."),
        ("Ann only ate a small cake.", "Ann only ate a cake."),
        ("A farmer attended the wedding with friends.", "Friends attended the wedding."),
        ("If you ask me, it is a fine plan.", "It is a fine plan."),
        ("The bank closed, the mayor said.", "The bank closed."),
    ]
    overruled = {
        ("Exactly three poodles barked.", "Exactly three dogs barked."): "edit_flat",
        ("The nurse behind the clerk laughed.", "The clerk laughed."): "argument_taken",
        ("If the nurse left, the clerk laughed.", "The nurse left."): "under_condition",
    }
    pairs = [{"text": text, "hypothesis": claim} for text, claim in [*entailed, *overruled]]
    workspace.build_db(pairs, name="own", systems="always-true")
    workspace.score("hybrid", "own", over="always-true")
    rows = workspace.sql("from overrulings join pairs using (dataset, pair_id)")
    assert {(row["text"], row["hypothesis"]): row["kind"] for row in rows} == overruled


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w: w.score("hybrid", over="nobody"), "nobody"),
        (lambda w: w.score("hybrid", over="hybrid", as_name="twice"), "hybrid itself"),
        (lambda w: w.judge("Dogs bark.", "Dogs bark.", "hybrid", over="theirs"), "theirs"),
        (lambda w: w.score("dep", over="theirs"), "over"),
    ],
)
def test_a_refusal_loses_nothing(imported, call, message):
    with pytest.raises(ToolkitError, match=message):
        call(imported)
    assert labels(imported) == GOLDS
