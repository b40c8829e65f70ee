"""`verify` on labelled answers, each set left out of the fitting, beside two baselines."""

from collections.abc import Iterator
from statistics import fmean

from benchmarks import claim_weights, faithfulness
from benchmarks.faithfulness import SETS
from benchmarks.results import answer_baselines, answer_retrieval, needs
from benchmarks.results.tables import paragraph, table
from toolkit import Workspace
from toolkit.result import Row

TITLE = "`verify`"
_SIX = list(SETS)[:6]
_WITH_SPANS = ("ragtruth_summaries", "ragtruth_qa", "quintd")
_RATES = {
    "AUC": "auc",
    "balanced accuracy": "balanced_accuracy",
    "false, supported": "false_supported",
    "true, flagged": "true_flagged",
}


def section(workspace: Workspace) -> Iterator[str]:
    needs.packages("torch", "transformers")
    own = Workspace(workspace.path.with_name("verify.duckdb"))
    for judge in claim_weights.JUDGES.values():
        claim_weights.load(own, judge)
    left_out = {name: _left_out(own, name) for name in SETS}
    baselines = {name: answer_baselines.areas(own, name) for name in SETS}
    yield paragraph(
        "`toolkit verify --file` and `toolkit eval`, on seeded samples of development sets: the "
        "rules were written with these sets in view. For each set, `toolkit train neural` fits "
        "the weights and both thresholds on all the other sets. The baselines are imported runs. "
        "*Shared words* is the share of an answer's words that its sources have. *Bare model* is "
        "the default model's probability for the weakest claim, on one wide passage. Needs the "
        "extra `neural`, and under `TOOLKIT_TEST_DATA` the files that `benchmarks/faithfulness.py` "
        "names. [Resources](resources.md#credits-and-terms) credits them."
    )
    yield _by_answer({name: baselines[name] | _rates(left_out[name]) for name in SETS}, left_out)
    yield paragraph("By claim and by character, where the unsupported words are marked:")
    yield table(
        [
            {"set": SETS[name].title, "AUC by claim": left_out[name]["claim_auc"]}
            | {
                f"span {x}": left_out[name][f"span_{x.lower()}"]
                for x in ("precision", "recall", "F1")
            }
            for name in _WITH_SPANS
        ]
    )
    kinds = own.eval("without-assistant", "assistant", by="kind")
    worst = min(kinds, key=lambda row: row["accuracy"])
    yield paragraph(
        f"Of the everyday pairs, {left_out['assistant']['accuracy']:.3f} are right. The worst of "
        f"their {len(kinds)} kinds is *{worst['kind']}*, with {worst['accuracy']:.3f}."
    )
    (calls,) = own.sql(_CALLS, {"dataset": "ragtruth_summaries"})
    true, false = answer_retrieval.gains(own, _SIX)
    yield paragraph(
        f"On RAGTruth's summaries the model is asked {calls['each']:.2f} times for each claim. "
        "In sources at least twice as long as a passage, reading every stretch of 200 words "
        f"would make the model accept a further {true:.2f} of the true claims, and a further "
        f"{false:.2f} of the false ones. Each share is estimated from 60 claims of the six sets."
    )
    yield "### Without a model"
    yield paragraph(
        "`--system evidence`, as shipped. Structure alone decides what is supported, and nothing "
        "of that is fitted. A true answer that is not flagged is mostly `unconfirmed`."
    )
    bare = {name: own.eval("evidence", name)[0] for name in SETS}
    yield _by_answer({name: _rates(row) for name, row in bare.items()}, bare)
    (copied,) = own.sql(_TRUE_CLAIMS, {"system": "evidence", "dataset": "cnndm"})
    yield paragraph(f"Of CNN/DM's true sentences, {copied['share']:.3f} are supported.")


_CALLS = """
    select (select count(*) from claim_verdicts where system = 'neural' and dataset = $dataset)
        / count(*) as each
    from claims where system = 'neural' and dataset = $dataset
"""
_TRUE_CLAIMS = """
    select avg((c.label = 'supported')::int) as share
    from claims as c join answers as a using (dataset, answer_id)
    where c.system = $system and dataset = $dataset
    and [s for s in a.gold_spans if s[1] < c.end_offset and s[2] > c.start_offset] = []
"""


def _left_out(workspace: Workspace, name: str) -> Row:
    system = f"without-{name}"
    claim_weights.trained(workspace, "neural", [x for x in SETS if x != name], system)
    workspace.verify(file=faithfulness.answers(name), name=name, system=system)
    return workspace.eval(system, name)[0]


def _rates(row: Row) -> Row:
    return {title: row[column] for title, column in _RATES.items()}


def _by_answer(figures: dict[str, Row], rows: dict[str, Row]) -> str:
    """A row for each set, with the mean of the six after them."""
    found = [{"set": SETS[x].title, "answers": rows[x]["n"]} | figures[x] for x in SETS]
    mean = {key: fmean(figures[name][key] for name in _SIX) for key in figures[_SIX[0]]}
    found.insert(len(_SIX), {"set": "**Mean of these six**", "answers": None} | mean)
    return table(found)
