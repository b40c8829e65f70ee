"""`evidence` without each kind of feature, and without its vetoes, on the development sets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from benchmarks.results.ablation import compared
from benchmarks.results.tables import paragraph, share, table
from benchmarks.weights import TRAINING_SETS
from toolkit import Workspace
from toolkit.db import catalog, connection
from toolkit.result import Row
from toolkit.systems import training
from toolkit.systems.evidence.findings import KINDS, Findings
from toolkit.systems.evidence.system import Evidence, fitter_of

TITLE = "Cross-validation and ablation of `evidence`"
DEVELOPMENT = TRAINING_SETS["evidence"]


def section(workspace: Workspace) -> Iterator[str]:
    workspace.build_db(*DEVELOPMENT, systems="evidence")
    with connection.writing(workspace.path) as db:
        datasets = catalog.datasets(db, DEVELOPMENT)
        pairs, found = training.labelled_pairs(db, datasets), Evidence().gather(db, datasets)
    whole = _outcomes(found, pairs)
    yield paragraph(
        f"{training.FOLDS}-fold cross-validation on the development sets together, with the pairs "
        "of one text in one fold. The rules and the expected weights were chosen with these sets "
        "in view, which cross-validation does not correct for."
    )
    by_set = {
        each.name: [whole[key] for key in each.pair_keys if key in whole] for each in datasets
    }
    yield table(
        [
            {"held-out pairs of": f"`{name}`", "pairs": len(rights), "accuracy": share(rights)}
            for name, rights in by_set.items()
        ]
    )
    yield paragraph(
        "Each row below fits the weights again, over the same folds. `gained` and `lost` count the "
        "pairs that become right and wrong; where they are close, the change is noise."
    )
    variants = {"complete": whole} | {
        f"`--without {kind}`": _outcomes(_without(found, kind), pairs)
        for kind in [*KINDS, "vetoes"]
    }
    yield table(
        [
            {**compared(name, each, whole), "accuracy": share(list(each.values()))}
            for name, each in variants.items()
        ]
    )


def _without(found: Mapping[int, Findings], kind: str) -> dict[int, Findings]:
    if kind == "vetoes":
        return {key: replace(each, is_plain=False) for key, each in found.items()}
    return {
        key: replace(each, features={n: f for n, f in each.features.items() if f.kind != kind})
        for key, each in found.items()
    }


def _outcomes(found: Mapping[int, Findings], pairs: Sequence[Row]) -> dict[int, bool]:
    held_out = training.cross_validate(fitter_of(found, two_way=True), pairs)
    return {row["pair_key"]: training.is_correct(row) for row in held_out}
