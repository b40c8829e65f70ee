"""Each row finds its own pair, or the import stops."""

import logging
import unicodedata

import pandas as pd
import pytest

from tests.importing.given import GOLDS, IDS, NOT, PAIRS, SAID, SHUFFLE, C, E, N, shuffled, source
from toolkit import fingerprints
from toolkit.cli import main
from toolkit.errors import ToolkitError

PREMISES, HYPOTHESES = ([pair[side] for pair in PAIRS] for side in ("premise", "hypothesis"))
SENTENCES = {"premise": PREMISES, "hypothesis": HYPOTHESES}
CODES = [[E, N, C].index(gold) for gold in GOLDS]
PROMPTS = [f"Given {pair['premise'].lower()} Is it so that {pair['hypothesis']}" for pair in PAIRS]


def rows(**columns):
    return pd.DataFrame({"prediction": SAID} | columns).to_dict("records")


def spaced(text):
    return unicodedata.normalize("NFD", text).replace(" ", "\u00a0 ").replace(".", " .")


@pytest.mark.parametrize(
    ("given", "dataset", "options", "how"),
    [
        (rows(**SENTENCES, gold=GOLDS), "plain", {}, "by position; checked premise, hypothesis, gold"),
        (shuffled(rows(**SENTENCES)), "plain", {}, "by their sentences"),
        (shuffled(rows(evidence=PREMISES, claim=HYPOTHESES)), "plain", {}, "by their sentences"),
        (shuffled(rows(hypothesis=HYPOTHESES)), "plain", {}, "by their sentences"),
        (shuffled(rows(premise=map(spaced, PREMISES), hypothesis=HYPOTHESES)), "plain", {}, "by their sentences"),
        (shuffled(rows(premise=[[p] for p in PREMISES], hypothesis=HYPOTHESES)), "plain", {}, "by their sentences"),
        (shuffled(rows(**SENTENCES, id=IDS)), "plain", {}, "by their sentences"),
        (shuffled(rows(a=PREMISES, b=HYPOTHESES)), "plain", {"text_column": "a", "hypothesis_column": "b"}, "by their sentences"),
        (shuffled(rows(story_id=[n + 1 for n in SHUFFLE])), "plain", {"id_column": "story_id"}, "by story_id"),
        (shuffled(rows(index=range(6))), "named", {}, "by index, which counts the pairs from 0"),
        (shuffled(rows(id=[f"req-{n}" for n in range(1, 7)])), "named", {"count_from": 1}, "by id, which counts the pairs from 1"),
        (pd.DataFrame(rows()).to_csv(), "plain", {}, "by position"),
        (pd.DataFrame(rows(), index=[0, 2, 3, 7, 8, 9]).to_csv(), "plain", {}, "by position"),
        (pd.DataFrame(rows()).iloc[SHUFFLE].to_csv(), "plain", {"id_column": "column_1", "count_from": 0}, "by column_1, which"),
        (rows(label=CODES), "plain", {}, "by position; checked label"),
        (rows(label=[min(code, 1) for code in CODES]), "plain", {}, "by position; checked label"),
        (rows(gold=["yes", "no", "no", "-", "no", "no"]), "plain", {}, "by position; checked gold"),
        (rows(gold=[N] * 6), "plain", {"gold_column": "none"}, "by position"),
        (rows(label=SAID), "plain", {}, "by position."),
        (rows(premise=PROMPTS, hypothesis=HYPOTHESES), "plain", {"text_column": "none"}, "by position"),
        (rows(text=PROMPTS), "plain", {}, "by position"),
        (rows(prompt=["Traduis la phrase."] * 6), "plain", {}, "by position"),
    ],
)  # fmt: skip
def test_each_row_finds_its_pair(matched, caplog, given, dataset, options, how):
    caplog.set_level(logging.INFO)
    assert matched(given, dataset, **options) == SAID
    assert f"Matched 6 pairs of {dataset} {how}" in caplog.text


@pytest.mark.parametrize(
    ("given", "dataset", "message"),
    [
        (rows(**SENTENCES, id=IDS[::-1]), "named", "by id. The sentences differ in 6 rows.*--id-column none"),
        (rows(id=IDS, premise=[p.lower() for p in PREMISES]), "named", "row 1 has the text 'a nurse.*--text-column none"),
        (rows(premise=PREMISES, hypothesis=["It rained.", *HYPOTHESES[1:]]), "plain", r"1 rows? whose sentences.*\(row 1\)"),
        (rows(**SENTENCES)[:1] * 2, "plain", "repeated"),
        (shuffled(rows(premise=[None, None, *PREMISES[2:]], hypothesis=[None, None, *HYPOTHESES[2:]])), "plain", "2 rows whose"),
        (shuffled(rows(gold=GOLDS)), "plain", "'gold' differs from the gold label.*--gold-column none"),
        (shuffled(rows(label=CODES)), "plain", "'label' differs from the gold label"),
        (rows(id=IDS[::-1], prompt=PROMPTS), "named", "holds the sentences of pair k5, not of pair k3"),
        (shuffled(rows(sample_id=IDS)), "plain", "'sample_id' may name other pairs.*--id-column none"),
        (rows(id=range(6)), "plain", r"1 extra, not in the dataset \(0\).*start at 1.*--count-from 0"),
        (rows(index=range(6))[1:4], "plain", r"two ways: by index \(--id-column index\).*--count-from 0"),
        (pd.DataFrame(rows()).iloc[SHUFFLE].to_csv(), "plain", "--id-column column_1 --count-from 0.*--id-column none"),
    ],
)  # fmt: skip
def test_a_doubtful_match_is_refused(matched, given, dataset, message):
    with pytest.raises(ToolkitError, match=message):
        matched(given, dataset, partial=True)


@pytest.mark.parametrize(
    ("given", "dataset", "column"),
    [
        (shuffled(rows(sample_id=IDS)), "named", "sample_id"),
        (shuffled(rows(item=IDS)), "named", "item"),
        (shuffled(rows(index=SHUFFLE, qid=IDS)), "named", "qid"),
        (shuffled(rows(story_id=[n + 1 for n in SHUFFLE])), "plain", "story_id"),
        (pd.DataFrame(rows(), index=IDS).iloc[SHUFFLE].to_csv(), "named", "column_1"),
    ],
)
def test_ids_under_an_unknown_name_need_the_option(matched, given, dataset, column):
    with pytest.raises(ToolkitError, match=f"Give --id-column {column} if"):
        matched(given, dataset)
    assert matched(given, dataset, id_column=column) == SAID


@pytest.mark.parametrize(
    ("gold", "other", "value"),
    [("label", "p_entailment", 0.6), ("label", "mine", 0.6), ("output", "mine", N)],
)
def test_the_gold_label_is_not_stored_as_a_perfect_run(six, gold, other, value):
    with pytest.raises(ToolkitError, match=f"'{gold}' may hold the gold.*perhaps '{other}'"):
        six.import_run([{gold: each, other: value} for each in GOLDS], "plain", as_name="mine")
    assert not six.sql("from predictions where system = 'mine'")


def test_a_subset_that_counts_from_0(matched):
    assert matched(rows(index=range(6))[:4], partial=True) == SAID[:4]


def test_pairs_with_the_same_sentences_go_by_their_gold_labels(matched):
    run = [PAIRS[1] | {"pred": E}, PAIRS[0] | {"label": N, "pred": C}, PAIRS[0] | {"pred": N}]
    assert matched(run, "twins") == [N, E, C]


def test_a_probability_beside_the_gold_label_decides(matched):
    run = [{"gold_label": gold, "p_entailment": 0.1 + n / 8} for n, gold in enumerate(GOLDS)]
    assert matched(run) == [NOT] * 4 + [E] * 2


def test_bad_rows_count_as_wrong(six, capsys):
    lines = [f'{{"id": "{i}", "output": "Label: {said}"}}' for i, said in zip(IDS, SAID, strict=True)]  # fmt: skip
    lines[2:4] = ['{"id": "k9", "output": "Who knows."}', '{"id": "k1", "outp']
    source("\n".join(lines))
    with pytest.raises(SystemExit, match=r"^0$"):
        main(["import-run", "run", "--dataset", "named", "--as", "mine", "--skip-bad"])
    assert "2 bad rows counted as unanswered" in capsys.readouterr().err
    (row,) = six.eval("mine")
    assert (row["n"], row["accuracy"], row["answered"]) == (6, 3 / 6, 4 / 6)
    unanswered = six.sql("select rationale from predictions where label is null order by position")
    assert [each["rationale"] for each in unanswered] == ["Who knows.", None]


@pytest.mark.parametrize("ids", [IDS, [None] * 6])
def test_the_fingerprint_is_the_one_that_databases_hold(six, ids):
    six.import_run(rows(id=ids), "named", as_name="mine")
    held = [(i, said, float(said == E), None, {}) for i, said in zip(ids, SAID, strict=True)]
    assert f"imported({fingerprints.of_values(held)})" in six.eval("mine")[0]["signature"]


@pytest.mark.slow
def test_a_run_may_gain_reasons_but_not_lose_them_or_its_order(six):
    six.import_run(rows(), "plain", as_name="mine")
    six.import_run(rows(rationale=PROMPTS), "plain", as_name="mine")
    moved = rows(premise=PREMISES[::-1], hypothesis=HYPOTHESES[::-1], rationale=PROMPTS)
    for other in (rows(), rows(rationale=PREMISES), moved):
        with pytest.raises(ToolkitError, match="--replace"):
            six.import_run(other, "plain", as_name="mine")


@pytest.mark.slow
def test_reasons_and_probabilities_are_stored_and_survive_an_export(six):
    chances = [0.6, 0.55, 0.1, 0.9, 0.2, 0.3]
    six.import_run(rows(rationale=PROMPTS, p_entailment=chances), "plain", as_name="mine")
    six.export("out.jsonl", "mine")
    six.import_run("out.jsonl", "plain", as_name="again")
    query = "from predictions where system = '{}' order by position"
    assert [row["p_entailment"] for row in six.sql(query.format("mine"))] == chances
    again = [(row["score"], row["rationale"]) for row in six.sql(query.format("again"))]
    assert again == list(zip(chances, PROMPTS, strict=True))
