"""A function's version: a plain hash of its source, which shows that it was edited.

The source is the function's file with the user's modules that it imports. A callable that no file
describes, such as a closure or a notebook's function, is hashed as it is in memory.
"""

import ast
import functools
import inspect
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from enum import Enum
from importlib.machinery import SourceFileLoader
from numbers import Number
from pathlib import Path, PurePath
from types import CodeType, FunctionType, SimpleNamespace
from typing import Any

from toolkit import fingerprints
from toolkit.errors import ToolkitError
from toolkit.systems.function import loading
from toolkit.systems.function.loading import Function, Given

UNRECORDED = "unrecorded"  # the version of a function that was scored before there were these
_MAIN_GUARD = "__name__ == '__main__'"

# For a file that the caller has imported: that import, and the source that it ran if that is known.
_imports: dict[Path, tuple[object, str | None]] = {}
# What a callable's hash was before our own calls changed its state, such as a counter.
_before_calls: dict[str, str] = {}


def version_of(given: Given) -> str:
    """A short fingerprint, the same in every process. It runs none of the user's code."""
    if isinstance(given, str):
        home, name = loading.split(given)
        trees = loading.own_files(loading.file_of(home)).values()
        return fingerprints.of_values(name, sorted(map(_source, trees)))
    if sources := _imported_sources(given):
        return fingerprints.of_values(given.__name__, sorted(sources))
    return _in_memory(given)


@contextmanager
def unchanged_by_call(given: Given) -> Iterator[None]:
    """What a callable does to itself while the toolkit calls it is no edit."""
    before = None if isinstance(given, str) else _in_memory(given)
    try:
        yield
    finally:
        if before:
            _before_calls.setdefault(fingerprints.of_values(_described(given, {})), before)


def _source(tree: ast.Module) -> str:
    """Without comments and layout, what only a script runs, and the acceptance of this hash."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            node.keywords = [each for each in node.keywords if each.arg != "accept_edit"]
    return "\n".join(ast.unparse(node) for node in tree.body if not _is_main_guard(node))


def _is_main_guard(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and ast.unparse(node.test) == _MAIN_GUARD and not node.orelse


def _imported_sources(function: Function) -> list[str] | None:
    """The sources behind a module's own function, unless one was edited after its import."""
    space = getattr(inspect.unwrap(function), "__globals__", {})
    if not space.get("__file__") or space.get(getattr(function, "__name__", "")) is not function:
        return None
    entry = Path(space["__file__"]).resolve()
    try:
        trees = loading.own_files(entry)
    except ToolkitError:
        return None
    # Every line of a script without a guard would count, even those that print the results.
    if space["__name__"] == "__main__" and not any(map(_is_main_guard, trees[entry].body)):
        return None
    tops = loading.top_names(trees)
    modules = [vars(each) for each in loading.own_modules(tops).values()]
    spaces = {Path(each.get("__file__") or "").resolve(): each for each in [*modules, space]}
    for file in trees.keys() & spaces.keys():
        mark = spaces[file].get("__spec__") or spaces[file]  # a reload makes a new spec
        if file not in _imports or _imports[file][0] is not mark:
            is_known = _is_as_written(spaces[file], file, trees[file])
            _imports[file] = mark, _source(trees[file]) if is_known else None
    sources = [_imports[file][1] if file in spaces else _source(trees[file]) for file in trees]
    return None if None in sources else [each or "" for each in sources]


def _is_as_written(space: Mapping[str, Any], file: Path, tree: ast.Module) -> bool:
    """Whether a module has its file's functions and constants, and the file is no newer."""
    if type(space.get("__loader__")) is SourceFileLoader:  # another may rewrite code, and cache it
        cached = Path(space.get("__cached__") or file)
        is_cached = cached.exists() and not sys.dont_write_bytecode
        if is_cached and cached.stat().st_mtime < file.stat().st_mtime:
            return False
        written = [_plain(each) for each in _nested(compile(tree, file, "exec", dont_inherit=True))]
        functions = (inspect.unwrap(each) for each in space.values() if inspect.isfunction(each))
        own = (each for each in functions if getattr(each, "__globals__", None) is space)
        if any(_plain(each.__code__) not in written for each in own):
            return False
    variables = {x for node in ast.walk(tree) if isinstance(node, ast.Global) for x in node.names}
    constants: dict[str, object] = {}
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                constants[name] = None
                with suppress(ValueError, TypeError):
                    constants[name] = _plain(ast.literal_eval(value or ast.Name("")))
    fixed = (name for name in constants.keys() - variables if constants[name] is not None)
    return all(_plain(space.get(name)) == constants[name] for name in fixed)


def _in_memory(function: Function) -> str:
    state = fingerprints.of_values(_described(function, {}))
    return _before_calls.get(state, state)


def _plain(value: object) -> object:
    """Code and immutable values in terms that JSON holds. Anything else is None."""
    if isinstance(value, CodeType):
        return [value.co_code.hex(), value.co_names, _plain(value.co_consts)]
    if isinstance(value, tuple | frozenset):
        items = [*map(_plain, value)]
        return items if isinstance(value, tuple) else sorted(map(str, items))
    return repr(value) if isinstance(value, str | bytes | Number | PurePath | Enum) else None


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _described(value: Any, seen: dict[int, object]) -> object:
    """A callable's code, with the user's functions, objects and plain values that it holds."""
    if (plain := _plain(value)) is not None or value is None or id(value) in seen:
        return plain
    seen[id(value)] = value
    parts: dict[str, Any] = {}
    if isinstance(value, functools.partial):
        parts = {"": value.func, **{str(n): x for n, x in enumerate(value.args)}, **value.keywords}
    elif inspect.ismethod(value):
        parts = {"": value.__func__, "self": value.__self__}
    elif isinstance(value, FunctionType) and loading.is_own(value.__globals__):
        code, space = value.__code__, value.__globals__
        cells = zip(code.co_freevars, value.__closure__ or (), strict=True)
        parts = {name: space.get(name) for each in _nested(code) for name in each.co_names}
        parts |= {name: cell.cell_contents for name, cell in cells if cell != type(cell)()}
        parts |= {"": (code, value.__defaults__), **(value.__kwdefaults__ or {})}
    elif inspect.getattr_static(value, "__wrapped__", None):
        parts = {"": value.__wrapped__}
    elif inspect.isclass(value) and _is_own(value):
        kinds = filter(_is_own, reversed(value.__mro__))
        parts = {name: each for kind in kinds for name, each in vars(kind).items()}
        parts.pop("__firstlineno__", None)
    elif isinstance(value, SimpleNamespace) or _is_own(type(value)):
        parts = {"": type(value), **getattr(value, "__dict__", {})}
    elif callable(value):
        return getattr(value, "__qualname__", type(value).__qualname__)
    found = {name: _described(parts[name], seen) for name in sorted(parts)}
    return {name: each for name, each in found.items() if each is not None} or None


def _is_own(kind: type) -> bool:
    module = sys.modules.get(kind.__module__)
    return module is None or kind.__module__ == "__main__" or loading.is_own(vars(module))
