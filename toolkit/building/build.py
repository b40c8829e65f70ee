"""`build-db`: from sources to runs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from toolkit.building import corpora, datasets, keeping, removal, runs, scoring
from toolkit.building.changes import changing
from toolkit.db import catalog, connection
from toolkit.db.catalog import Run
from toolkit.db.gateway import Database
from toolkit.errors import UsageError
from toolkit.lexicon import wordnet
from toolkit.parsing import parsers
from toolkit.readers import documents, sources
from toolkit.resources import pipelines
from toolkit.systems.definitions import DEFAULTS, require_applies
from toolkit.systems.function.loading import Given
from toolkit.systems.protocol import Costly
from toolkit.systems.settings import Settings


@dataclass(frozen=True)
class Build:
    """What a user asked `build-db` for."""

    sources: Sequence[object]
    name: str | None
    systems: Sequence[Given]
    parser: str | None
    jobs: int | None
    settings: Settings
    reading: Mapping[str, object]
    replace: bool
    corpus: Path | None = None


@contextmanager
def built(path: Path, request: Build) -> Iterator[tuple[Database, list[Run]]]:
    """Carry out a build. Yields the database, still open, and the runs that were asked for."""
    # Whatever can be refused is tried before the file is created or changed.
    if request.jobs is not None and request.jobs < 1:
        raise UsageError("--jobs must be at least 1.")
    is_new = not path.exists()
    with nullcontext() if is_new else connection.reading(path) as db:
        choice = scoring.choose(
            db,
            request.systems,
            request.settings,
            default=DEFAULTS,
            makes_runs=True,
            only_warns=True,
        )
        for definition in choice.own:
            keeping.check(db, definition, replace=request.replace)
    reading = sources.reading_from(request.reading)
    if request.corpus and request.sources and request.name:
        raise UsageError("--name cannot name both a dataset and a corpus. Load them one by one.")
    pairs = sources.read(request.sources, request.name, reading)
    plain = documents.read(request.corpus, request.name, reading) if request.corpus else None
    parser_name = request.parser or (pipelines.DEFAULT if is_new else None)
    parser = parsers.find(parser_name) if parser_name else None
    if parser and request.systems:
        require_applies(choice.systems, [parser.language])
    if is_new:
        for system in (each.system for each in choice.systems):
            if isinstance(system, Costly):
                system.require_ready()
        wordnet.folder()

    with connection.writing(path, create=True) as db:
        with changing(db):
            anew = scoring.admit(db, choice, replace=request.replace)
            loaded = datasets.load(db, pairs, parser, request.jobs, replace=request.replace)
            if request.replace:
                removal.drop_orphans(db, loaded)
            languages = [each.language for each in loaded]
            if plain:
                languages.append(corpora.load(db, plain, parser, request.jobs, request.replace))
            if request.systems:
                require_applies(choice.systems, languages)
            scoring.take_up(db, choice, languages, anew)
            made = scoring.apply(db, choice, loaded)
            names = {each.name for each in loaded}
            runs.renew(db, [run for run in catalog.runs(db) if run.dataset in names])
        yield db, made
