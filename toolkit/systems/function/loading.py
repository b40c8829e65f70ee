"""Finds the function that a user names, and imports it. Only a `Callee` runs any of their code."""

import ast
import functools
import importlib
import inspect
import linecache
import os
import re
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager, nullcontext, redirect_stdout, suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from toolkit import fingerprints
from toolkit.errors import ToolkitError, UsageError, unknown

Function = Callable[..., Any]
Given = str | Function

_DOTTED = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"
_SPEC = re.compile(rf"(.+\.py|{_DOTTED}):({_DOTTED})")
_STDLIB = Path(sysconfig.get_path("stdlib"))
_TOOLKIT = Path(fingerprints.__file__).parent


def is_function(given: object) -> bool:
    """Whether a system is a callable, FILE.py:NAME or MODULE:NAME."""
    return callable(given) or (isinstance(given, str) and bool(_SPEC.fullmatch(given)))


def name_of(given: Given) -> str:
    """The default name of the function's run."""
    if isinstance(given, str):
        return split(given)[1].rpartition(".")[2]
    name: str = _named(given).__name__
    return name


def origin_of(given: Given) -> str:
    """Where the function comes from, for people to read."""
    if isinstance(given, str):
        home, name = split(given)
        return f"{Path(home).expanduser().resolve()}:{name}" if home.endswith(".py") else given
    named = _named(given)
    name = getattr(named, "__qualname__", named.__name__)
    home = getattr(named, "__module__", None) or "builtins"
    file = _namespace(named).get("__file__")
    where = Path(file).resolve() if file else home
    plain = file and inspect.isfunction(given) and re.fullmatch(_DOTTED, name)
    return f"{where}:{name}" if plain else f"{name} in {where}"


class Callee:
    """A function as one command names it.

    FILE.py:NAME and MODULE:NAME are imported afresh, from their sources, so they have today's code
    and weights. The caller's own imports of those modules are put aside meanwhile, and stay.
    """

    def __init__(self, given: Given) -> None:
        self.given = given
        self._function = None if isinstance(given, str) else given
        self._importer: _Importer | None = None

    def load(self) -> Function:
        """The function. Call it within `running`."""
        if self._function is None:
            home, name = split(str(self.given))
            self._importer = _Importer(home)
            with self.running():
                found: Any = self._importer.module()
            for part in name.split("."):
                if not hasattr(found, part):
                    members = inspect.getmembers_static(found, callable)
                    public = [key for key, _ in members if not key.startswith("_")]
                    raise unknown("function", part, public, remedy=f"Check {self.given}.")
                found = getattr(found, part)
            if not callable(found):
                raise ToolkitError(
                    f"{self.given} is of type {type(found).__name__}, which cannot be called. "
                    "Name a function that takes a list of (text, hypothesis) tuples."
                )
            self._function = found
        return self._function

    @contextmanager
    def running(self) -> Iterator[None]:
        """Let the user's code import its neighbours and print."""
        with _printing_to_stderr(), self._importer.active() if self._importer else nullcontext():
            yield


def split(spec: str) -> tuple[str, str]:
    """The file or module, and the name within it."""
    if not (parts := _SPEC.fullmatch(spec)):
        raise UsageError(f"{spec!r} names no function. Write FILE.py:NAME or MODULE:NAME.")
    return parts[1], parts[2]


def file_of(home: str) -> Path:
    """The source of FILE.py or MODULE."""
    if home.endswith(".py"):
        file = Path(home).expanduser().resolve()
        if not file.is_file():
            beside = sorted(each.name for each in file.parent.glob("*.py"))
            raise unknown("file", file.name, beside, remedy=f"Check the path {file}.")
        return file
    top, *rest = home.split(".")
    found = _module_file(Path.cwd(), [top, *rest])
    with suppress(ValueError):  # a module without a spec, such as __main__
        if not found and (spec := find_spec(top)):
            folders = spec.submodule_search_locations or []
            files = [_module_file(Path(folder), rest) for folder in folders]
            if not rest and spec.origin and spec.origin.endswith(".py"):
                files = [Path(spec.origin)]
            found = next(filter(None, files), None)
    if not found:
        here = sorted(each.stem for each in Path.cwd().glob("*.py"))
        raise unknown("module", home, here, remedy="Install it, or give its path as FILE.py:NAME.")
    return found.resolve()


def own_files(entry: Path) -> dict[Path, ast.Module]:
    """The syntax trees of a file, and of the user's files that it imports at any remove."""
    trees, files = {}, [entry]
    for file in files:
        try:
            trees[file] = ast.parse(file.read_bytes(), file)
            compile(trees[file], file, "exec", dont_inherit=True)  # parsing misses some errors
        except (SyntaxError, ValueError, OSError) as error:
            raise _unimportable(file, error) from error
        files += {each for _, each in _own_imports(trees[file], file)} - set(files)
    return trees


def top_names(trees: Mapping[Path, ast.Module]) -> set[str]:
    """The top-level modules and packages by which these files import each other."""
    packages = {
        folder.name for file in trees for folder in file.parents if _module_file(folder, [])
    }
    return packages | {top for file in trees for top, _ in _own_imports(trees[file], file) if top}


def own_modules(tops: Set[str]) -> dict[str, ModuleType]:
    """The user's modules under these names that are imported."""
    named = {name: each for name, each in list(sys.modules.items()) if _top(name) in tops}
    return {name: each for name, each in named.items() if each and is_own(vars(each))}


def _own_imports(tree: ast.AST, importer: Path) -> Iterator[tuple[str, Path]]:
    """The user's files that code imports, beside or above its own, each with its top-level name."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            level, home = getattr(node, "level", 0), getattr(node, "module", None) or ""
            folders = importer.parents[level - 1 : level] if level else importer.parents
            for parts in (f"{home}.{alias.name}".strip(".").split(".") for alias in node.names):
                if not level and parts[0] in (*sys.stdlib_module_names, "toolkit"):
                    continue
                for end in range(not level, len(parts) + 1):
                    files = (_module_file(f, parts[:end]) for f in folders if not _is_library(f))
                    if file := next((each for each in files if each and each != importer), None):
                        yield "" if level else parts[0], file.resolve()


def is_own(namespace: Mapping[str, Any]) -> bool:
    """Whether a module's globals are the user's: not Python's, a library's or the toolkit's."""
    if file := namespace.get("__file__"):
        return not _is_library(Path(file))
    return str(namespace.get("__name__")).partition(".")[0] not in sys.stdlib_module_names


@contextmanager
def _printing_to_stderr() -> Iterator[None]:
    """Keeps standard output for results, also from a process that the user's code starts."""
    sys.stdout.flush()
    results = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(results, 1)
        os.close(results)


def failure(error: BaseException) -> str:
    """An exception's type and text."""
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {text[:1000]}".removesuffix(": ")


def failing_line(error: BaseException) -> str | None:
    """The deepest line of the user's own code that an exception passed."""
    if isinstance(error, SyntaxError) and error.filename and error.filename.endswith(".py"):
        return _line(error.filename, error.lineno or 1)
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if is_own(frame.f_globals):
            return _line(frame.f_code.co_filename, number)
    return None


def defining_line(function: Function) -> str:
    """The function's `def`."""
    named = _named(function)
    code = getattr(
        inspect.unwrap(named.__call__ if inspect.isclass(named) else named), "__code__", None
    )
    if not code:
        return f"  {origin_of(function)}"
    linecache.checkcache(code.co_filename)
    lines = enumerate(linecache.getlines(code.co_filename), 1)
    starts = (n for n, line in lines if n >= code.co_firstlineno and f"def {code.co_name}" in line)
    return _line(code.co_filename, next(starts, code.co_firstlineno))


def _line(file: str, number: int) -> str:
    linecache.checkcache(file)
    return f"  {file}, line {number}: {linecache.getline(file, number).strip()}".removesuffix(": ")


def _named(function: Function) -> Any:
    """The function within a partial, or the class of a callable object."""
    while isinstance(function, functools.partial):
        function = function.func
    return function if hasattr(function, "__name__") else type(function)


def _namespace(named: Any) -> Mapping[str, Any]:
    module = sys.modules.get(getattr(named, "__module__", ""))
    return getattr(inspect.unwrap(named), "__globals__", vars(module) if module else {})


def _is_library(path: Path) -> bool:
    installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return installed or path.is_relative_to(_STDLIB) or path.is_relative_to(_TOOLKIT)


def _module_file(folder: Path, parts: list[str]) -> Path | None:
    path = folder.joinpath(*parts)
    files = [path / "__init__.py", *([path.with_suffix(".py")] if parts else [])]
    return next((file for file in files if file.is_file()), None)


def _unimportable(file: Path, error: BaseException) -> ToolkitError:
    remedy = "Mend it, and try again."
    if isinstance(error, SystemExit):
        remedy = 'Put what only a script should do under `if __name__ == "__main__":`.'
    lines = [f"Importing {file} raised {failure(error)}", failing_line(error), remedy]
    return ToolkitError("\n".join(filter(None, lines)))


def _top(name: str) -> str:
    return name.partition(".")[0]


class _FromSource(SourceFileLoader):
    """Python's cached bytecode misses an edit that keeps a file's size and second."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


class _Importer:
    """One import of FILE.py or MODULE, with modules of its own for the user's files."""

    def __init__(self, home: str) -> None:
        self._file, is_file = file_of(home), home.endswith(".py")
        self._folder = str(self._file.parent if is_file else Path.cwd())
        self._name = self._file.stem if is_file else home
        # A file must not hide a library of its name: `openai.py` may well import `openai`.
        self._is_aside = (is_file and "." in self._name) or self._names_a_library()
        if self._is_aside:
            self._name = f"_function_{fingerprints.of_values(str(self._file))}"
        self._tops = {_top(self._name), *top_names(own_files(self._file))}
        self._modules: dict[str, ModuleType] = {}

    def module(self) -> ModuleType:
        importlib.invalidate_caches()
        try:
            return importlib.import_module(self._name)
        except (Exception, SystemExit) as error:
            raise _unimportable(self._file, error) from error

    @contextmanager
    def active(self) -> Iterator[None]:
        callers = self._swap(self._modules)
        sys.path.insert(len(sys.path) if self._is_aside else 0, self._folder)
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            with suppress(ValueError):
                sys.path.remove(self._folder)
            self._modules = self._swap(callers)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """As a finder on `sys.meta_path`."""
        spec = PathFinder.find_spec(name, path) if _top(name) in self._tops else None
        file = str(self._file) if name == self._name else (spec and spec.origin) or ""
        if not file.endswith(".py") or (name != self._name and _is_library(Path(file))):
            return None
        return spec_from_file_location(name, file, loader=_FromSource(name, file))

    def _swap(self, modules: dict[str, ModuleType]) -> dict[str, ModuleType]:
        taken = {name: sys.modules.pop(name) for name in own_modules(self._tops)}
        sys.modules.update(modules)
        return taken

    def _names_a_library(self) -> bool:
        try:
            spec = None if "." in self._name else find_spec(self._name)
        except ValueError:  # a module without a spec, such as __main__
            return True
        if not (spec and spec.origin) or Path(spec.origin).resolve() == self._file:
            return False
        return not spec.has_location or _is_library(Path(spec.origin))
