"""Finds slices where a system errs unusually often, or where two systems differ."""

import json
import logging
from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from toolkit.analysis import standing, stored_standing
from toolkit.analysis.comparison import shared_datasets
from toolkit.analysis.conjunctions import Array, search
from toolkit.analysis.counting import feature_types
from toolkit.db import catalog
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.result import Result

log = logging.getLogger(__name__)

_RATES = ("error_rate", "rest_error_rate", "held_out_error_rate")
_VERSUS_RATES = ("versus_error_rate", "difference", "rest_difference", "held_out_difference")


def discover(
    db: Database,
    system: str,
    datasets: Sequence[str] = (),
    *,
    versus: str | None = None,
    top: int = 10,
    seed: int = 0,
) -> Result:
    """Confirmed slices, strongest first. `sql` is a condition that `slices.add` takes."""
    if top < 1:
        raise UsageError(f"--top cannot be {top}. Give 1 or more.")
    both = [system] if versus is None else [system, versus]
    catalog.scored_runs(db, both, datasets)
    if versus is not None:
        shared_datasets(db, system, versus, datasets)
    chosen = catalog.chosen_names(db, datasets)
    pairs = db.select("metrics/outcomes", system=system, versus=versus, datasets=chosen).to_arrow()
    if not len(pairs):
        raise ToolkitError("There is no labelled, decided pair. Choose another --dataset.")
    seen, errors, others = (_mask(pairs[c]) for c in ("in_training", "is_error", "is_versus_error"))
    if seen.any():
        log.warning("%s of these pairs were trained on, which hides errors.", f"{seen.sum():,}")
    standing.warn(stored_standing.of_runs(db, both, chosen))
    texts = np.asarray(pairs["text_id"])
    conditions = dict(_conditions(db, pairs))
    names, masks = list(conditions), np.array(list(conditions.values()), bool)
    outcomes = errors.astype(np.int8) - others
    rows = []
    for found in search(masks, outcomes, texts, is_paired=versus is not None, seed=seed)[:top]:
        inside = masks[list(found.terms)].all(axis=0)
        rows.append(
            {
                "sql": " and ".join(names[term] for term in found.terms),
                "n": inside.sum(),
                "held_out_n": found.held_out.sum(),
                "n_in_training": seen[inside].sum(),
                "error_rate": errors[inside].mean(),
                "rest_error_rate": errors[~inside].mean(),
                "held_out_error_rate": errors[found.held_out].mean(),
                "versus_error_rate": others[inside].mean(),
                "difference": outcomes[inside].mean(),
                "rest_difference": outcomes[~inside].mean(),
                "held_out_difference": outcomes[found.held_out].mean(),
                "p_value": found.p_value,
                "p_adjusted": found.p_adjusted,
                "coverage": pc.min(pairs["coverage"]).as_py(),
                "outdated": _mask(pairs["outdated"]).any(),
                "n_truncated": _mask(pairs["truncated"])[inside].sum(),
            }
        )
    rates = (*_RATES, *(() if versus is None else _VERSUS_RATES), "p_value", "p_adjusted")
    columns = {
        "sql": pa.string(),
        "n": pa.int64(),
        **dict.fromkeys(rates, pa.float64()),
        **dict.fromkeys(("held_out_n", "n_in_training"), pa.int64()),
        "coverage": pa.float64(),
        "outdated": pa.bool_(),
        "n_truncated": pa.int64(),
    }
    return Result(pa.Table.from_pylist(rows, pa.schema(columns)))


def _conditions(db: Database, pairs: pa.Table) -> Iterator[tuple[str, Array]]:
    """Each condition that divides the pairs, under the first of its spellings."""
    known = {np.packbits(np.full(len(pairs), same)).tobytes() for same in (True, False)}
    for condition, mask in _candidates(db, pairs):
        if (key := np.packbits(mask).tobytes()) not in known:
            known.add(key)
            yield condition, mask


def _candidates(db: Database, pairs: pa.Table) -> Iterator[tuple[str, Array]]:
    kinds = {"dataset": "VARCHAR", "task": "VARCHAR", **feature_types(db)}
    for name, kind in kinds.items():
        if kind == "BOOLEAN":
            yield name, _mask(pairs[name])
            yield f"not {name}", _mask(pc.invert(pairs[name]))
        elif kind == "VARCHAR":
            counts = pc.value_counts(pairs[name].drop_null()).to_pylist()
            # A value that has under a thousandth of the pairs is nearer to an id than to a kind.
            for value in sorted(c["values"] for c in counts if c["counts"] >= len(pairs) / 1000):
                yield f"{name} = {_literal(value)}", _mask(pc.equal(pairs[name], value))
    datasets = pc.unique(pairs["dataset"]).to_pylist()
    if any(each.has_answers for each in catalog.datasets(db, datasets)):
        yield from _lengths(pairs)
    keys = pc.binary_join_element_wise(pairs["dataset"], pairs["pair_id"], "/")
    values = db.select("metrics/meta_values", datasets=datasets).to_arrow()
    for field, value, members in zip(*values.columns, strict=True):
        name = field.as_py()
        path = name if name.isidentifier() else f"$.{json.dumps(name, ensure_ascii=False)}"
        if name:  # no JSON path names an empty key
            condition = f"(meta ->> {_literal(path)}) = {_literal(value.as_py())}"
            yield condition, _mask(pc.is_in(keys, members.values))


def _lengths(pairs: pa.Table) -> Iterator[tuple[str, Array]]:
    """Cuts at the quartiles, since answers and their sources outgrow the bands."""
    for name in ("text_length", "hypothesis_length"):
        lengths = np.asarray(pairs[name])
        for cut in np.quantile(lengths, [0.25, 0.5, 0.75], method="higher"):
            yield f"{name} < {cut}", lengths < cut
            yield f"{name} >= {cut}", lengths >= cut


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _mask(column: pa.ChunkedArray) -> Array:
    return np.asarray(column.fill_null(False), dtype=bool)
