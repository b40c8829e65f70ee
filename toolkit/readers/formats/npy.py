"""An array that `numpy.save` wrote. Nothing is ever unpickled."""

import math
from tokenize import TokenError
from typing import IO

from toolkit.readers import streams
from toolkit.readers.formats import memory
from toolkit.readers.records import Table, Unreadable, check_width

_MOST_VALUES = 10_000_000
_MOST_BYTES = 256 << 20


def read(stream: IO[bytes], stored: int) -> Table:
    """The rows that the same array has in memory."""
    import numpy as np

    try:
        _check_header(stream, stored)
        stream.seek(0)
        table = memory.read(np.load(stream, allow_pickle=False))
    except (ValueError, EOFError, SyntaxError, TokenError) as error:
        raise Unreadable(f"is a damaged NumPy array ({error}). Save it again.") from error
    table.format = "NumPy array"
    return table


def _check_header(stream: IO[bytes], stored: int) -> None:
    from numpy.lib import format as npy

    is_first = npy.read_magic(stream) == (1, 0)
    shape, _, kind = (npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0)(stream)
    if kind.hasobject:
        raise Unreadable(
            "holds pickled objects, which can run code when they are loaded. "
            "Save an array of numbers or strings, as in array.astype(float) or array.astype(str)."
        )
    values = math.prod(shape)
    if not shape or not values:
        raise Unreadable(f"holds no rows: its shape is {shape}. Save one row for each pair.")
    if values > _MOST_VALUES or values * kind.itemsize > _MOST_BYTES:
        raise Unreadable(
            f"has over {_MOST_VALUES:,} values or {_MOST_BYTES >> 20} MiB, the limit for an "
            "array. Check that it is the right file, or save it as JSON Lines."
        )
    check_width(math.prod(shape[1:]))
    streams.check_expansion(stored, rows=shape[0])
