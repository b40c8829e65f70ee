"""`verify` on QAGS and RAGTruth, beside the share of a claim's bigrams that its source has."""

from collections.abc import Iterator
from statistics import fmean

from benchmarks import claim_weights, faithfulness
from benchmarks.results import needs
from benchmarks.results.tables import paragraph, table
from toolkit import Workspace
from toolkit.result import Row

TITLE = "`verify` on summaries"
_TITLES = {"cnndm": "QAGS CNN/DM", "xsum": "QAGS XSum", "summaries": "RAGTruth summaries"}


def section(workspace: Workspace) -> Iterator[str]:
    needs.packages("torch", "transformers")
    own = Workspace(workspace.path.with_name("verify.duckdb"))
    checked = {
        system: {name: faithfulness.claims(own, system, name) for name in _TITLES}
        for system in claim_weights.SCALES
    }
    files = ", ".join(f"`{faithfulness.FILES[name]}`" for name in _TITLES)
    yield paragraph(
        "`toolkit verify --file`, on parts of QAGS (Wang, Cho and Lewis, 2020) and RAGTruth (Niu "
        "et al., 2024). A claim is false if most of its judges said so, or if a marked span "
        "overlaps it. These are development figures: the rules were written with these files in "
        "view. The area under the ROC curve is the mean of five folds of cross-validation, with "
        f"sources kept apart. Needs the extra `neural`, and under `TOOLKIT_TEST_DATA`: {files}."
    )
    aucs = {system: _aucs(system, sets) for system, sets in checked.items()}
    yield table(
        [
            {
                "set": _TITLES[name],
                "claims": len(rows),
                "false": sum(not row["is_true"] for row in rows),
                "shared bigrams": faithfulness.auc(rows, [*map(faithfulness.shared_bigrams, rows)]),
                **{f"`{system}`": aucs[system][name] for system in aucs},
            }
            for name, rows in checked["evidence"].items()
        ]
    )
    yield paragraph(
        "With the shipped weights: the shares of true and of false claims that are flagged, and "
        "the F1 of marked characters, where people marked spans."
    )
    yield table(
        [
            _flags(own, system, name, rows)
            for system, sets in checked.items()
            for name, rows in sets.items()
        ]
    )


def _aucs(system: str, sets: dict[str, list[Row]]) -> dict[str, float]:
    rows = [row for own in sets.values() for row in own]
    return claim_weights.cross_validated(claim_weights.SCALES[system], rows)


def _flags(workspace: Workspace, system: str, name: str, rows: list[Row]) -> Row:
    def flagged(is_true: bool) -> float:
        return fmean(row["label"] != "supported" for row in rows if row["is_true"] == is_true)

    has_spans = name == "summaries"
    return {
        "system": f"`{system}`",
        "set": _TITLES[name],
        "true, flagged": flagged(True),
        "false, flagged": flagged(False),
        "span F1": faithfulness.span_f1(workspace, system, name, rows) if has_spans else None,
    }
