"""From sources and systems to stored findings."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from toolkit.analysis import groups
from toolkit.building import datasets, keeping, scoring
from toolkit.building.additions import Additions
from toolkit.building.changes import changing
from toolkit.building.refresh import STANDING, refresh
from toolkit.building.scoring import Choice
from toolkit.db import catalog, connection, working
from toolkit.db.catalog import Dataset
from toolkit.db.gateway import Database
from toolkit.db.recipes import Recipe
from toolkit.errors import UsageError
from toolkit.lexicon import wordnet
from toolkit.parsing import parsers
from toolkit.questioning.asking import Asker
from toolkit.questioning.audit import budget, data, kinds, sifting, storing, systems
from toolkit.questioning.audit.budget import Budget
from toolkit.questioning.audit.checks import Check, Subject
from toolkit.questioning.audit.systems import Examinee
from toolkit.questioning.scratch import Scratch
from toolkit.readers import sources
from toolkit.readers.pairs import Pairs
from toolkit.readers.records import Reading
from toolkit.resources import pipelines
from toolkit.systems import registry
from toolkit.systems.definitions import BUILT_IN, Definition, require_applies
from toolkit.systems.function.loading import Given
from toolkit.systems.protocol import Costly
from toolkit.systems.settings import Settings

_RECIPE = Recipe(("audit/", *(f"{folder}/" for folder in kinds.FOLDERS)), version=1)


@dataclass(frozen=True)
class Request:
    """What a user asked `audit` for. `against` is one source or a list of them."""

    source: object
    against: object
    systems: Sequence[Given]
    settings: Settings
    reading: Mapping[str, object]
    fail_on: Sequence[kinds.Kind] = ()
    budget: int | None = None
    name: str | None = None
    as_name: str | None = None
    parser: str | None = None
    replace: bool = False

    def __post_init__(self) -> None:
        if self.budget is not None and (type(self.budget) is not int or self.budget < 0):
            raise UsageError(f"--budget is {self.budget!r}. Give a number of calls, 0 or more.")
        if not self.has_systems:
            for kind in (each for each in self.fail_on if each.is_of_system):
                raise UsageError(f"--fail-on {kind.name} is about a system. Give --system.")
            if self.as_name or self.settings != Settings():
                raise UsageError("A system's settings are given, but no system. Give --system.")

    @property
    def has_systems(self) -> bool:
        return bool(self.systems or self.settings.model or self.settings.over)

    @property
    def others(self) -> Sequence[object]:
        """A list of dicts is one source."""
        given = self.against
        if isinstance(given, list | tuple) and not any(isinstance(x, Mapping) for x in given):
            return given
        return [] if given is None else [given]


@contextmanager
def audited(
    path: Path, scratch: Scratch, request: Request
) -> Iterator[tuple[Database, list[Check], list[str]]]:
    """Carry out an audit. Yields the database, still open, the checks and the systems with runs."""
    # Whatever can be refused is tried before the file is created or changed.
    is_new, reading = not path.exists(), sources.reading_from(request.reading)
    with nullcontext() if is_new else connection.reading(path) as db:
        stored = [each.name for each in catalog.datasets(db)] if db else []
        names, new = _read([request.source], request.name, stored, reading)
        against, further = _read(request.others, None, stored, reading, in_memory="against")
        like = (
            catalog.parsed_datasets(db, [x for x in (*names, *against) if x in stored])
            if db
            else []
        )
        given, choice = _chosen(db, request, next((x for x in like if x.name in names), None))
        for definition in choice.own:
            keeping.check(db, definition, replace=request.replace)
    for name in (name for name in names if name in against):
        raise UsageError(
            f"The audited dataset and --against are both named {name!r}. Give another source, "
            "or --name the audited one."
        )
    parser_name = request.parser or (pipelines.DEFAULT if is_new else None)
    parser = parsers.find(parser_name) if parser_name else None
    if is_new:
        for system in (each.system for each in choice.systems):
            if isinstance(system, Costly):
                system.require_ready()
        wordnet.folder()

    with connection.writing(path, create=True) as db:
        with changing(db):
            choice, budgets = budget.divided(db, choice, request.budget)
            anew = scoring.admit(db, choice, replace=request.replace)
            datasets.load(db, [*new, *further], parser, replace=request.replace)
            targets = catalog.parsed_datasets(db, names)
            for language in (languages := [each.language for each in targets]):
                require_applies(choice.systems, [language])
            scoring.take_up(db, choice, languages, anew)
            refresh(db, *STANDING)
            called = choice.systems[: max(1, len(request.systems) - len(given))]
            checks, with_runs = [], []
            for dataset in targets:
                examinees = [_stored(db, name, dataset) for name in given]
                examinees += [_scored(db, scratch, x, choice, budgets, dataset) for x in called]
                checks += _checks(db, dataset, against, examinees)
                with_runs += [name for each in examinees for name in each.runs]
            storing.store(db, checks, sifting.sift(checks))
        yield db, checks, list(dict.fromkeys(with_runs))


def _read(
    given: Sequence[object],
    name: str | None,
    stored: Sequence[str],
    reading: Reading,
    in_memory: str | None = None,
) -> tuple[list[str], list[Pairs]]:
    """The names of the datasets that are meant, and those of them that come from outside."""
    names, new = [], []
    for number, source in enumerate(given, 1):
        if isinstance(source, str) and source in stored and not Path(source).is_file():
            if name is not None:
                raise UsageError(f"{source} is stored, and keeps its name. Leave out --name.")
            names.append(source)
            continue
        if isinstance(source, str) and stored and not _is_readable(source):
            raise UsageError(
                f"There is no file or dataset named {source!r}. Give a file, or one of: "
                f"{', '.join(dict.fromkeys([*stored, *sources.BUILT_IN]))}."
            )
        is_named = isinstance(source, str | Path) or not in_memory
        read = sources.read([source], name if is_named else f"{in_memory}_{number}", reading)
        new += read
        names += [each.name for each in read]
    return names, new


def _is_readable(source: str) -> bool:
    return source in ("-", *sources.BUILT_IN) or Path(source).expanduser().exists()


def _chosen(
    db: Database | None, request: Request, like: Dataset | None
) -> tuple[list[str], Choice]:
    """The names of imported runs and of groups, and the systems that can be asked."""
    given: list[str] = []
    if db:
        imported, askable = registry.imported(db), {*BUILT_IN, *registry.kept(db)}
        texts = [each for each in request.systems if isinstance(each, str)]
        given = [x for x in texts if x in imported or (x not in askable and groups.runs_of(db, x))]
    called = [each for each in request.systems if each not in given]
    if not (called or request.settings.model or request.settings.over):
        return given, Choice([], Additions())
    return given, scoring.choose(db, called, request.settings, request.as_name, like=like)


def _stored(db: Database, name: str, dataset: Dataset) -> Examinee:
    (members,) = groups.resolve(db, [name], [dataset.name]).values()
    scoring.renew_waiting(
        db, [x.id for x in catalog.among(catalog.runs(db), members, [dataset.name])]
    )
    catalog.scored_runs(db, members, [dataset.name])
    return Examinee(name.removesuffix("/"), members)


def _scored(
    db: Database,
    scratch: Scratch,
    system: Definition,
    choice: Choice,
    budgets: Mapping[str, Budget],
    dataset: Dataset,
) -> Examinee:
    """A system gets its run, unless that would overdraw its budget."""
    asker, own = None, budgets.get(system.over or system.name, Budget())
    if system.over is None or system.base:
        asker = Asker(db, scratch, parsers.find(dataset.parser_source), system, choice.added)
        if not own.covers(asker, dataset):
            return Examinee(system.name, [], asker, own)
    needed = [each for each in choice.systems if each.name in (system.name, system.over)]
    scoring.apply(db, replace(choice, systems=needed), [dataset])
    return Examinee(system.name, [system.name], asker, own)


def _checks(
    db: Database, dataset: Dataset, against: Sequence[str], examinees: Sequence[Examinee]
) -> list[Check]:
    scope = {"dataset": dataset.name, "quoted_dataset": shlex.quote(dataset.name)}
    with working.batch(db, _RECIPE, scope) as batch:
        found = data.checks(Subject(batch, dataset), against)
        for each in examinees:
            found += systems.checks(Subject(batch, dataset, each.name), each)
    # Several runs of one group each check that group.
    return list({(each.system, each.kind.name): each for each in found}.values())
