"""Finds the function that a user names, and imports it. Only `load` runs any of their code."""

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
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout, suppress
from importlib.util import cache_from_source, find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from toolkit import fingerprints
from toolkit.errors import ToolkitError, UsageError, unknown

Function = Callable[..., Any]
Given = str | Function

_DOTTED = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"
_SPEC = re.compile(rf"(.+\.py|{_DOTTED}):({_DOTTED})")
_STDLIB = Path(sysconfig.get_path("stdlib"))
_TOOLKIT = Path(fingerprints.__file__).parent

# For each file that `load` has met, the fingerprint that it had together with all it imports.
_met: dict[Path, str] = {}
# The folders that `load` has put at the end of `sys.path`, the latest first.
_folders: list[str] = []


def is_function(given: object) -> bool:
    """Whether a system is a callable, FILE.py:NAME or MODULE:NAME."""
    return callable(given) or (isinstance(given, str) and bool(_SPEC.fullmatch(given)))


def name_of(given: Given) -> str:
    """The default name of the function's run."""
    if isinstance(given, str):
        return split(given)[1].rpartition(".")[2]
    name: str = _named(given).__name__
    return name


def source_of(given: Given) -> str:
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


def load(given: Given) -> Function:
    """The function as its files now stand. They are imported again only if they have changed."""
    if not isinstance(given, str):
        return given
    home, name = split(given)
    found: Any = _imported(home)
    for part in name.split("."):
        if not hasattr(found, part):
            known = [key for key, value in inspect.getmembers_static(found) if callable(value)]
            public = [key for key in known if not key.startswith("_")]
            raise unknown("function", part, public, remedy=f"Check {given}.")
        found = getattr(found, part)
    if not callable(found):
        raise ToolkitError(
            f"{given} is of type {type(found).__name__}, which cannot be called. "
            "Name a function that takes a list of (text, hypothesis) tuples."
        )
    function: Function = found
    return function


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


def parsed(file: Path) -> ast.Module:
    """A file's syntax tree."""
    try:
        source = file.read_bytes()
        compile(source, file, "exec", dont_inherit=True)  # finds errors that parsing does not
        return ast.parse(source, file)
    except (SyntaxError, ValueError, OSError) as error:
        raise _unimportable(file, error) from error


def own_file(module: str, level: int, importer: Path) -> Path | None:
    """The user's file that an import means, found beside or above the one that imports it."""
    parts = module.split(".") if module else []
    if not level and parts[0] in (*sys.stdlib_module_names, "toolkit"):
        return None
    folders = importer.parents[level - 1 : level] if level else importer.parents
    files = (_module_file(folder, parts) for folder in folders if not _is_library(folder))
    return next((file.resolve() for file in files if file and file != importer), None)


def own_imports(tree: ast.AST, file: Path) -> Iterator[tuple[Path, str]]:
    """The user's files that code imports, each with a name that it takes, or `*` for any."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            wanted = [(alias.name, 0, "*") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module, names = node.module or "", [alias.name for alias in node.names]
            wanted = [(module, node.level, name) for name in names]
            wanted += [(f"{module}.{name}".lstrip("."), node.level, "*") for name in names]
        else:
            continue
        for module, level, name in wanted:
            if found := own_file(module, level, file):
                yield found, name


def is_own(namespace: Mapping[str, Any]) -> bool:
    """Whether a module's globals are the user's: not Python's, a library's or the toolkit's."""
    if file := namespace.get("__file__"):
        return not _is_library(Path(file))
    return str(namespace.get("__name__")).partition(".")[0] not in sys.stdlib_module_names


@contextmanager
def printing_to_stderr() -> Iterator[None]:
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
        return f"  {source_of(function)}"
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


def _imported(home: str) -> ModuleType:
    file = file_of(home)
    is_file = home.endswith(".py")
    folder = file.parent if is_file else Path.cwd()
    _forget_outdated(file, folder)
    _search_last(str(folder))
    importlib.invalidate_caches()
    name = file.stem if is_file else home
    try:
        with printing_to_stderr():
            if (is_file or "." not in name) and not _imports_as(name, file):
                return _imported_aside(file)
            with _searching_first(str(folder)):
                return importlib.import_module(name)
    except (Exception, SystemExit) as error:
        raise _unimportable(file, error) from error


def _imports_as(name: str, file: Path) -> bool:
    spec = None if "." in name or name == "__main__" else find_spec(name)
    return bool(spec and spec.origin and Path(spec.origin).resolve() == file)


def _imported_aside(file: Path) -> ModuleType:
    """Imports a file whose name is another module's, as `openai.py` may well import `openai`."""
    name = f"_function_{fingerprints.of_values(str(file))}"
    if name not in sys.modules:
        spec = spec_from_file_location(name, file)
        assert spec and spec.loader
        sys.modules[name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _search_last(folder: str) -> None:
    """Lets a function import its siblings when called, and none of them hide a library from us."""
    if folder in _folders or folder not in sys.path:
        _folders[:] = dict.fromkeys([folder, *_folders])
        sys.path[:] = [*(entry for entry in sys.path if entry not in _folders), *_folders]


@contextmanager
def _searching_first(folder: str) -> Iterator[None]:
    sys.path.insert(0, folder)
    try:
        yield
    finally:
        sys.path.remove(folder)


def _forget_outdated(entry: Path, folder: Path) -> None:
    """Drops the modules that have changed, and another folder's that bear names of this one's."""
    now = _fingerprints(entry)
    changed = {file for file in now if _met.get(file) != now[file]}
    for name, module in list(sys.modules.items()):
        source = inspect.getattr_static(module, "__file__", None)
        if not isinstance(source, str) or name == "__main__" or _is_library(Path(source)):
            continue
        file = Path(source).resolve()
        namesake = _module_file(folder, name.split("."))
        is_hiding = file in _met and namesake and namesake.resolve() != file
        if is_hiding or (file in changed and (file in _met or _is_newer_than_bytecode(file))):
            del sys.modules[name]
            parent, _, child = name.rpartition(".")
            with suppress(KeyError):  # or `from parent import child` would still find it
                del vars(sys.modules[parent])[child]
    for file in changed:
        with suppress(OSError):  # Python misses an edit that keeps the size and the second
            Path(cache_from_source(str(file))).unlink()
    _met.update(now)


def _is_newer_than_bytecode(file: Path) -> bool:
    """Whether a file may have been edited since the caller imported it."""
    bytecode = Path(cache_from_source(str(file)))
    return not bytecode.exists() or bytecode.stat().st_mtime_ns < file.stat().st_mtime_ns


def _fingerprints(entry: Path) -> dict[Path, str]:
    """For the entry and each of the user's files below it: that file with all that it imports."""
    content = functools.cache(lambda file: fingerprints.of_values(file.read_text("latin-1")))
    imports = functools.cache(lambda file: {each for each, _ in own_imports(parsed(file), file)})

    def reached(file: Path) -> set[Path]:
        found, new = set[Path](), {file}
        while new:
            found |= new
            new = set[Path]().union(*map(imports, new)) - found
        return found

    files = [] if _is_library(entry) else reached(entry)
    return {file: fingerprints.of_values(sorted(map(content, reached(file)))) for file in files}
