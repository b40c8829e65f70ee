"""`evidence`, `neural` and `hybrid` side by side."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import constructions
from benchmarks.results import needs
from benchmarks.results.tables import accuracy, paragraph, table
from toolkit import Workspace
from toolkit.result import Row

TITLE = "`hybrid` beside its model"
_SYSTEMS = ("evidence", "neural", "hybrid")
_PER_TEMPLATE = 5
_FILES = {
    "MED, a part": "monotonicity/med_dev.tsv",
    "MoNLI, without negation": "monotonicity/pmonli.jsonl",
    "MoNLI, with negation": "monotonicity/nmonli_train.jsonl",
    "Revised SNLI hypotheses": "cad-snli/revised_hypothesis_dev.tsv",
    "Revised SNLI premises": "cad-snli/revised_premise_dev.tsv",
    "GLUE diagnostic": "glue-diagnostic/diagnostic-full.tsv",
    "SICK trial": "sick/SICK_trial.txt",
}
_KINDS = """
    select kind, count(*) as pairs, avg(correct::int) as "right" from overrulings
    group by kind order by pairs desc, kind
"""


def section(workspace: Workspace) -> Iterator[str]:
    needs.packages("torch", "transformers")
    sets: dict[str, str | Path | list[dict[str, str]]] = {
        **{f"`rte{n}_test`": f"rte{n}_test" for n in (1, 2, 3)},
        "Constructions": constructions.generate(_PER_TEMPLATE, constructions.HELD_OUT),
        **{title: needs.public_file(file) for title, file in _FILES.items()},
    }
    yield paragraph(
        "`toolkit build-db SOURCE --system evidence --system neural --system hybrid`, and accuracy "
        "on entailment against the rest. The model is the default one, in the machine's precision. "
        "No weight is fitted to any of these sets, but the rules were developed with all but the "
        "RTE test sets in view, so the other rows are development figures. Needs the extra "
        f"`neural`, and under `TOOLKIT_TEST_DATA`: {', '.join(map('`{}`'.format, _FILES.values()))}."
    )
    own = Workspace(workspace.path.with_name("hybrid.duckdb"))
    yield table([_row(own, title, source) for title, source in sets.items()])
    yield paragraph("The view `overrulings` by kind, over all those sets.")
    yield table([{**row, "kind": f"`{row['kind']}`"} for row in own.sql(_KINDS)])


def _row(workspace: Workspace, title: str, source: str | Path | list[dict[str, str]]) -> Row:
    name = source if isinstance(source, str) else "".join(filter(str.isalnum, title.lower()))
    workspace.build_db(source, name=name, systems=_SYSTEMS)
    rows = {row["system"]: row for row in workspace.eval(_SYSTEMS, name, two_way=True)}
    return {
        "set": title,
        "pairs": rows["hybrid"]["n"],
        **{f"`{system}`": accuracy(rows[system]) for system in _SYSTEMS},
    }
