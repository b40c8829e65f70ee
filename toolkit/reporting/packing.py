"""The compact form of a pair's tables, for a browser."""

import json
from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from toolkit.analysis.drawing import Tables

_DECIMALS = 6
# The explorer sorts by these, and finds ties in them.
_UNROUNDED = ("verdicts", "probabilities")


def joined(parts: Sequence[Mapping[str, pa.Table]]) -> Tables:
    """The rows of all the tables that share a name."""
    names = dict.fromkeys(name for part in parts for name in part)
    return {name: pa.concat_tables(p[name] for p in parts if name in p) for name in names}


def packed(tables: Mapping[str, pa.Table]) -> str:
    """The tables as JSON that is safe inside a script element; `unpack` in pair.js reads it."""
    columns = {
        name: {
            column: _packed(rows[column].combine_chunks(), name not in _UNROUNDED)
            for column in rows.column_names
        }
        for name, rows in tables.items()
    }
    return json.dumps(columns, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _packed(column: pa.Array, may_round: bool) -> object:
    """Codes into a list of values, with how often each repeats if that is the shorter way."""
    if may_round and pa.types.is_floating(column.type):
        column = pc.round(column, _DECIMALS)
    coded = column.dictionary_encode(null_encoding="encode")
    values, codes = coded.dictionary.to_pylist(), coded.indices.to_numpy()
    starts = np.flatnonzero(np.diff(codes, prepend=-1))
    if 2 * len(starts) >= len(codes):
        return {"values": values, "codes": codes.tolist()}
    repeats = np.diff(starts, append=len(codes))
    return {"values": values, "codes": codes[starts].tolist(), "repeats": repeats.tolist()}
