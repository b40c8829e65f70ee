"""A function's version: it follows what can change the answers, and little else.

FILE.py:NAME and MODULE:NAME are read, never run. Their version follows the top-level statements
that the function can depend on, there and in the user's modules that those import. A callable has
that same version while it is what its file says. Any other is described as it is in memory.

A file of prompts or settings counts if the top level reads it by name, and so do the plain values
of a dict in memory, if the code changes no dict. No version sees weights, a remote model, installed
libraries or what a list holds at run time. FILE.py:NAME does not see environment variables either.
"""

import ast
import builtins
import dis
import functools
import inspect
import re
import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from numbers import Number
from pathlib import Path, PurePath
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

from toolkit import fingerprints
from toolkit.errors import ToolkitError
from toolkit.systems.function import loading
from toolkit.systems.function.loading import Function, Given

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_ASSIGNMENTS = (ast.Assign, ast.AnnAssign)
_IMPORTS = (ast.Import, ast.ImportFrom)
_MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")
_CONSTRUCTORS = ("__init__", "__post_init__")
_READING = re.compile(r".*\b(read|read_text|readlines|load|safe_load)")
_WORDING = (".txt", ".md", ".prompt", ".j2", ".jinja", ".json", ".yaml", ".yml", ".toml")
_LARGEST_WORDING = 1_000_000  # bytes
_CHANGING_A_DICT = {"update", "setdefault", "pop", "popitem", "clear"}
_ANY_DICT = "[]"
_PURE_CALL = re.compile(
    r"re\.compile|(pathlib\.)?Path|(textwrap\.)?dedent|frozenset|tuple"
    r"""|(.+[)'"]|[A-Z_]+)\.(format|join|resolve|split|strip|with_name|with_suffix)"""
)


def version_of(given: Given) -> str:
    """A short fingerprint, the same in every process."""
    if isinstance(given, str):
        home, name = loading.split(given)
        file = loading.file_of(home)
    elif written := _file_that_says(given):
        file, name = written, given.__name__
    else:
        return fingerprints.of_values(_in_memory(given))
    return fingerprints.of_values(name, _in_source(file, name.partition(".")[0], effects=True))


@dataclass(frozen=True)
class _Statement:
    """A top-level statement. One that `acts` may affect more than the names that it `binds`."""

    node: ast.stmt
    binds: set[str]
    uses: set[str]
    acts: bool


def _in_source(entry: Path, name: str, *, effects: bool) -> list[list[str]]:
    """The statements that a name depends on, file by file."""
    statements = functools.cache(_statements)
    taken: defaultdict[Path, set[int]] = defaultdict(set)
    wanted, seen = {(entry, name)}, set()
    while wanted:
        seen.add(wish := wanted.pop())
        file, name = wish
        for index, each in enumerate(statements(file)):
            is_needed = name == "*" or {name, "*"} & each.binds or (effects and each.acts)
            if is_needed and index not in taken[file]:
                taken[file].add(index)
                wanted |= {(file, used) for used in each.uses}
                wanted |= set(loading.own_imports(each.node, file))
        wanted -= seen
    return sorted(
        [*map(ast.unparse, nodes), *_files_read(file, nodes)]
        for file, indexes in taken.items()
        if (nodes := [statements(file)[index].node for index in sorted(indexes)])
    )


def _files_read(file: Path, nodes: list[ast.stmt]) -> Iterator[str]:
    """The prompts and settings that statements read. One that a function names may be its cache."""

    def strings(some: Iterable[ast.stmt]) -> set[str]:
        parts = (part for node in some for part in ast.walk(node) if isinstance(part, ast.Constant))
        return {part.value for part in parts if isinstance(part.value, str)}

    reading = strings(node for node in nodes if any(map(_READING.fullmatch, _callees(node))))
    for name in sorted(reading - strings(n for n in nodes if isinstance(n, _DEFINITIONS))):
        for path in (file.parent / name, Path(name)) if name.endswith(_WORDING) else ():
            if path.is_file() and path.stat().st_size <= _LARGEST_WORDING:
                yield path.read_bytes().hex()
                break


def _statements(file: Path) -> list[_Statement]:
    return _statements_when(file, file.read_bytes())


@functools.lru_cache
def _statements_when(file: Path, _content: bytes) -> list[_Statement]:
    tree = _without_docstrings(loading.parsed(file))
    nodes = [part for node in tree.body for part in _parts(node)]
    codes = [compile(ast.Module([node], []), file, "exec", dont_inherit=True) for node in nodes]
    binds = [_operands([code], "STORE_NAME") for code in codes]
    made_here = set[str]().union(
        *(names for node, names in zip(nodes, binds, strict=True) if not isinstance(node, _IMPORTS))
    )
    return [
        _Statement(
            node,
            {"*"} if isinstance(node, ast.ImportFrom) and node.names[0].name == "*" else names,
            _operands(_nested(code), "LOAD_NAME", "LOAD_GLOBAL"),
            _acts(node, made_here),
        )
        for node, code, names in zip(nodes, codes, binds, strict=True)
    ]


def _without_docstrings(tree: ast.Module) -> ast.Module:
    nodes = list(ast.walk(tree))
    if "__doc__" not in {getattr(node, "attr", getattr(node, "id", None)) for node in nodes}:
        for node in nodes:
            if isinstance(node, (ast.Module, *_DEFINITIONS)):
                node.body = [each for each in node.body if not _is_remark(each)]
            if isinstance(node, _DEFINITIONS) and not node.body:
                node.body = [ast.copy_location(ast.Pass(), node)]
    return tree


def _is_remark(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _parts(node: ast.stmt) -> list[ast.stmt]:
    """An import for each imported name, and nothing that runs only in a script."""
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([alias]), node) for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        imports = (ast.ImportFrom(node.module, [alias], node.level) for alias in node.names)
        return [ast.copy_location(each, node) for each in imports]
    return node.orelse if isinstance(node, ast.If) and _is_main_guard(node) else [node]


def _is_main_guard(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and ast.unparse(node.test) in _MAIN_GUARDS


def _acts(node: ast.stmt, made_here: set[str]) -> bool:
    """`loss = model.fit()` and `@register` change what was made here; `x = Library()` does not."""
    if not isinstance(node, (*_DEFINITIONS, *_ASSIGNMENTS, *_IMPORTS)):
        return True
    roots = {re.split(r"\W", callee)[0] for callee in _callees(node)}
    return _assigns_within(node) or bool(roots & made_here)


def _assigns_within(node: ast.stmt) -> bool:
    """Whether a statement sets an attribute or an item."""
    return isinstance(node, _ASSIGNMENTS) and any(
        isinstance(each, ast.Attribute | ast.Subscript) and isinstance(each.ctx, ast.Store)
        for each in ast.walk(node)
    )


def _callees(node: ast.AST) -> Iterator[str]:
    """What a statement calls when it is run: a `def` calls its decorators, and not its body."""
    if isinstance(node, ast.Call):
        yield ast.unparse(node.func)
    if isinstance(node, _DEFINITIONS):
        yield from map(ast.unparse, node.decorator_list)
    is_def = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    for child in ast.iter_child_nodes(node):
        if not (is_def and isinstance(child, ast.stmt)):
            yield from _callees(child)


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _operands(codes: Iterable[CodeType], *operations: str) -> set[str]:
    steps = (step for code in codes for step in dis.get_instructions(code))
    return {step.argval for step in steps if step.opname in operations}


def _source_file(namespace: Mapping[str, Any]) -> Path | None:
    """A module's file, unless it has none or that is no longer Python."""
    if not namespace.get("__file__"):
        return None
    file = Path(namespace["__file__"]).resolve()
    try:
        _statements(file)
    except (ToolkitError, OSError):
        return None
    return file


def _file_that_says(function: Function) -> Path | None:
    """The file of a top-level function, if that gives the function as it is in memory."""
    if not isinstance(function, FunctionType) or not (file := _source_file(function.__globals__)):
        return None
    # Every line of a script without a guard would count, even those that print the results.
    is_script = function.__globals__.get("__name__") == "__main__"
    if is_script and not any(map(_is_main_guard, loading.parsed(file).body)):
        return None
    twin = vars(_twin(file, {})).get(function.__qualname__)
    return file if twin and _in_memory(twin) == _in_memory(function) else None


def _twin(file: Path, twins: dict[Path, ModuleType]) -> ModuleType:
    """A file's functions and constants, made without calling its code or importing anything."""

    def importing(name: str, _: object, __: object, names: object, level: int) -> ModuleType:
        if own := loading.own_file(name, level, file):
            return twins.get(own) or _twin(own, twins)
        return sys.modules[name if names else name.partition(".")[0]]

    module = twins[file] = ModuleType("twin")
    vars(module).update(__file__=str(file), __builtins__=vars(builtins) | {"__import__": importing})
    passed_over = ast.ExceptHandler(ast.Name("Exception", ast.Load()), None, [ast.Pass()])
    body: list[ast.stmt] = [
        node
        if getattr(node, "module", "") == "__future__"
        else ast.Try([node], [passed_over], [], [])
        for node in loading.parsed(file).body
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, *_ASSIGNMENTS, *_IMPORTS))
        and not _assigns_within(node)
        and all(map(_PURE_CALL.fullmatch, _callees(node)))
    ]
    tree = ast.fix_missing_locations(ast.Module(body, []))
    exec(compile(tree, file, "exec", dont_inherit=True), vars(module))
    return module


def _in_memory(function: Function) -> object:
    """What code mentions and rebinds decides what else counts, so walk until that is settled."""
    walk = _Walk(getattr(function, "__self__", function))
    while True:
        known = len(walk.mentioned), len(walk.rebound)
        walk.seen.clear()
        description = walk.described(function)
        if known == (len(walk.mentioned), len(walk.rebound)):
            return description


class _Walk:
    """Describes code and immutable values in terms that JSON holds. Anything else is None."""

    def __init__(self, given: object) -> None:
        self.given = given
        self.seen: dict[int, object] = {}
        self.mentioned = {"__call__", "forward", *_CONSTRUCTORS}
        self.rebound: set[str] = set()  # attributes are written `.name`

    def described(self, value: Any) -> object:
        if isinstance(value, Enum):
            return [type(value).__name__, value.name, self.described(value.value)]
        if value is None or isinstance(value, str | bytes | Number | PurePath | range):
            return repr(value)
        if isinstance(value, re.Pattern):
            return [repr(value.pattern), value.flags]
        if isinstance(value, tuple | frozenset):
            items = [self.described(each) for each in value]
            return items if isinstance(value, tuple) else sorted(map(str, items))
        if type(value) is dict and _ANY_DICT not in self.rebound and id(value) not in self.seen:
            self.seen[id(value)] = value
            return self._all({key: each for key, each in value.items() if isinstance(key, str)})
        if isinstance(value, CodeType):
            steps = [(s.opname, self.described(s.argval)) for s in dis.get_instructions(value)]
            return [value.co_argcount, value.co_varnames, steps]
        if isinstance(value, functools.partial):
            return [self.described((value.func, value.args)), self._all(value.keywords)]
        if isinstance(value, property):
            return self.described(value.fget)
        if isinstance(value, functools.cached_property):
            self.rebound.add(f".{value.attrname}")
            return self.described(value.func)
        if inspect.ismethod(value):
            return self.described((value.__func__, value.__self__))
        if id(value) in self.seen:
            return "again"
        if isinstance(value, FunctionType) and loading.is_own(value.__globals__):
            self.seen[id(value)] = value
            return self._function(value)
        if wrapped := inspect.getattr_static(value, "__wrapped__", None):
            return self.described(
                value.__func__ if inspect.ismemberdescriptor(wrapped) else wrapped
            )
        return self._object(value)

    def _function(self, function: FunctionType) -> object:
        code, namespace = function.__code__, function.__globals__
        codes = list(_nested(code))
        if code.co_name not in _CONSTRUCTORS:
            self.mentioned.update(*(each.co_names for each in codes))
            self._note_rebinding(code)
        cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
        closure = {name: cell.cell_contents for name, cell in cells if cell != type(cell)()}
        used = _operands(codes, "LOAD_GLOBAL") - self.rebound
        file = _source_file(namespace)
        # A file's dicts go by the lines that make them, as they do for FILE.py:NAME.
        seen = {n for n in used & namespace.keys() if not (file and type(namespace[n]) is dict)}
        values = self._all({name: namespace[name] for name in seen})
        return [
            self.described((code, function.__defaults__)),
            self._all(function.__kwdefaults__ or {}),
            self._all({name: closure[name] for name in closure.keys() - self.rebound}),
            values,
            _out_of_sight(file, used - values.keys(), codes) if file else [],
        ]

    def _note_rebinding(self, code: CodeType) -> None:
        codes = list(_nested(code))
        self.rebound |= _operands(codes, "STORE_GLOBAL")
        self.rebound |= _operands(codes, "STORE_DEREF") & set(code.co_freevars)
        self.rebound |= {f".{name}" for name in _operands(codes, "STORE_ATTR")}
        methods = {name for each in codes for name in each.co_names} & _CHANGING_A_DICT
        if methods or _operands(codes, "STORE_SUBSCR", "DELETE_SUBSCR"):
            self.rebound.add(_ANY_DICT)

    def _object(self, value: Any) -> object:
        if isinstance(value, ModuleType):
            if not loading.is_own(vars(value)):
                return value.__name__
            self.seen[id(value)] = value
            members = {k: v for k, v in vars(value).items() if type(v) is not dict}
            return self._members({k: members[k] for k in members.keys() & self.mentioned})
        kind = value if inspect.isclass(value) else type(value)
        own = [each for each in kind.__mro__ if _is_own_class(each)]
        if not own and (inspect.isroutine(value) or value is kind):
            return f"{getattr(value, '__module__', '')}.{getattr(value, '__qualname__', '')}"
        if not (own or value is self.given or isinstance(value, SimpleNamespace | Namespace)):
            return None
        self.seen[id(value)] = value
        inherited = {name: member for each in reversed(own) for name, member in vars(each).items()}
        members = self._members({k: inherited[k] for k in inherited.keys() & self.mentioned})
        return [kind.__name__, members, None if value is kind else self._state(value, bool(own))]

    def _state(self, value: object, is_own: bool) -> object:
        names = {*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())}
        if not is_own:  # any of a library's methods may run, and its private state is its own
            names = {name for name in names if not name.startswith("_")}
            for name, method in inspect.getmembers_static(type(value), inspect.isfunction):
                if name not in _CONSTRUCTORS:
                    self._note_rebinding(method.__code__)
        return self._members({name: getattr(value, name, None) for name in names})

    def _members(self, members: Mapping[str, object]) -> dict[str, object]:
        kept = (name for name in members if self.rebound.isdisjoint((name, f".{name}")))
        return self._all({name: members[name] for name in kept})

    def _all(self, values: Mapping[str, object]) -> dict[str, object]:
        described = {name: self.described(values[name]) for name in sorted(values)}
        return {name: each for name, each in described.items() if each is not None}


def _out_of_sight(file: Path, names: set[str], codes: list[CodeType]) -> list[object]:
    """Of a model, a dict or a module not yet imported, only the lines that make it are known."""
    modules = sorted(_operands(codes, "IMPORT_NAME") - {""})
    wanted = [(file, name) for name in sorted(names - vars(builtins).keys())]
    wanted += [(own, "*") for each in modules if (own := loading.own_file(each, 0, file))]
    return [_in_source(*each, effects=False) for each in wanted]


def _is_own_class(kind: type) -> bool:
    module = sys.modules.get(kind.__module__)
    return module is None or kind.__module__ == "__main__" or loading.is_own(vars(module))
