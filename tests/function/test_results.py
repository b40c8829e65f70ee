"""What becomes of answers: figures, rationales, and no answer counted as wrong."""

import shutil

import pytest

from tests.function.answering import IDS, RATIONALE, mute, wary
from tests.reporting.markup import cards, cells, read_site, tables, text
from toolkit import ToolkitError, Workspace


@pytest.fixture(scope="module")
def scored(sample, tmp_path_factory):
    workspace = Workspace(shutil.copy(sample.path, tmp_path_factory.mktemp("scored")))
    workspace.score([wary, mute])
    return workspace


def picked(rows, *columns):
    return [tuple(row[name] for name in columns) for row in rows]


@pytest.mark.slow
@pytest.mark.parametrize(
    "answers",
    [
        ["YES", "NO", "UNKNOWN"] * 3,
        [{"entailment": n / 10, "neutral": 0.8 - n / 10, "contradiction": 0.2} for n in range(9)],
    ],
    ids=["labels", "probabilities"],
)
def test_figures_are_those_of_an_import(workspace, answers):
    def same(pairs):
        return [answers[int(IDS[pair]) - 1] for pair in pairs]

    (own,) = workspace.score(same, batch_size=2)
    (imported,) = workspace.import_run(answers, "sample", as_name="imported")
    assert {key for key in own if own[key] != imported[key]} == {"system", "signature"}
    differing = """
        select distinct * exclude (system, basis) from predictions natural join (
            select system, classes from runs where system in ('same', 'imported')
        )
    """
    assert len(workspace.sql(differing)) == 9


@pytest.mark.slow
def test_no_answer_is_wrong_in_the_metrics(scored, cli):
    measures = ("n", "accuracy", "answered", "tp", "fp", "fn", "tn", "average_precision")
    assert picked(scored.eval([wary, mute]), *measures) == [
        (8, 4 / 8, 6 / 8, 3, 1, 2, 1, pytest.approx((3 + 4 / 5) / 5)),
        (8, 0, 0, 0, 0, 5, 0, 0),
    ]
    table = cli("eval", "--system", "wary", "--by", "label", "--db", scored.path).out.splitlines()
    assert table[0].split()[-1] == "answered"
    assert table[4].split()[2:7] == ["no", "answer", "2", "2", "0.0000"]
    assert picked(scored.compare(mute, wary, by=None), "n", "fixed", "broken") == [(8, 4, 0)]
    assert picked(scored.sweep(wary, steps=2), "n", "accuracy") == [(8, 0.5), (8, 0.5), (8, 0.25)]
    assert picked(scored.calibration([wary, mute], bins=1), "system", "n") == [("wary", 6)]
    assert len(scored.discover_slices(mute, versus=wary)) == 0
    errors = scored.sql("from errors where system = 'wary' and label is null order by pair_id")
    assert picked(errors, "pair_id", "error") == [("3", "no answer"), ("4", "no answer")]


@pytest.mark.slow
def test_no_answer_is_wrong_in_the_saved_queries(scored):
    def saved(name, **params):
        return scored.sql(saved=name, params={"system": "wary", **params})

    assert picked(saved("abstention"), "answered", "coverage")[-1] == (6, 6 / 8)
    agreement = {row["system"]: row for row in saved("agreement")}
    assert picked([agreement["mute"]], "agreement", "both_wrong") == [(0, 4)]
    assert sum(row["called_entailed"] * row["pairs"] for row in saved("overlap_bias")) == 4
    assert picked(saved("confident_errors"), "pair_id") == [("6",), ("5",), ("3",), ("4",)]
    assert picked(saved("confusion"), "label", "pairs").count((None, 1)) == 2
    assert len(saved("disagreements", versus="mute")) == 4
    for name in ("hard_words", "weak_slices"):
        assert set(picked(saved(name, min_pairs=1), "overall")) == {(4 / 8,)}


@pytest.mark.slow
def test_a_rationale_is_kept_whole_and_shown_inert(scored, cli):
    named = ("--system", f"{wary.__module__}:wary", "--db", scored.path)
    pair = next(iter(IDS))
    for command in (["explain", "sample", 1], ["judge", *pair]):
        assert cli(*command, *named, "--format", "json").rows[0]["rationale"] == RATIONALE
        assert "\n  \\x1b[2JBoth name \\u202ethe buyer.\n" in cli(*command, *named).out
    declined = cli("explain", "sample", 4, *named).out
    assert "wary: no answer (wrong)\n\n  Rationale:\n  I would rather not say." in declined


@pytest.mark.slow
def test_the_report_shows_rationales_and_counts_no_answer(scored, tmp_path):
    pages = read_site(scored.report(tmp_path / "site", [wary, mute]))
    assert "1 wrongly called entailed 1 entailed but rejected 2 without an answer" in text(
        pages["index.html"]
    )
    (metrics,) = tables(pages["index.html"], "metrics")
    assert [row[-1] for row in cells(metrics)] == ["Answered", "0.750", "0.000"]
    assert cards(pages["task-IE.html"])["1"].find("blockquote").text == RATIONALE
    assert "gives no answer" in text(cards(pages["task-QA.html"])["4"])


@pytest.mark.slow
def test_a_function_that_never_answers_can_lead_a_report(scored, tmp_path):
    pages = read_site(scored.report(tmp_path / "site", mute))
    assert "8 without an answer" in text(pages["index.html"])


@pytest.mark.slow
def test_a_runs_file_holds_its_answers(scored, tmp_path):
    assert scored.export(tmp_path / "wary.csv", wary)[0]["rows"] == 9
    copy = Workspace(shutil.copy(scored.path, tmp_path))
    again = copy.import_run(tmp_path / "wary.csv", "sample", as_name="again", skip_bad=True)
    assert picked(again, "n", "accuracy", "answered") == [(8, 4 / 8, 6 / 8)]
    with pytest.raises(ToolkitError, match="answered no pair"):
        scored.export(tmp_path / "mute.csv", mute)
