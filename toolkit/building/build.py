"""`build-db`: from sources to scores and a report."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from toolkit import outputs
from toolkit.analysis.metrics import evaluate
from toolkit.building import additions, corpora, datasets, upkeep
from toolkit.db import connection
from toolkit.errors import UsageError
from toolkit.lexicon import wordnet
from toolkit.parsing import parsers
from toolkit.readers import documents, sources
from toolkit.resources import pipelines
from toolkit.result import Result
from toolkit.systems import registry, runs
from toolkit.systems.neural import encoder
from toolkit.systems.settings import stored_form


@dataclass(frozen=True)
class Build:
    """What a user asked `build-db` for."""

    sources: Sequence[object]
    name: str | None
    systems: Sequence[str]
    parser: str | None
    jobs: int | None
    report: Path | None
    settings: Mapping[str, object]
    reading: Mapping[str, object]
    replace: bool
    corpus: Path | None = None


def build(path: Path, request: Build) -> Result:
    """Carry out a build, and return the metrics of the runs that it asked for."""
    # Whatever can be refused is tried before the file is created or changed.
    if request.jobs is not None and request.jobs < 1:
        raise UsageError("--jobs must be at least 1.")
    is_new = not path.exists()
    with nullcontext() if is_new else connection.reading(path) as db:
        systems = [registry.find(db, name) for name in request.systems or registry.DEFAULTS]
    if is_new and any(each.kind == "neural" for each in systems):
        encoder.require_extra()
    added, given = additions.split(request.settings)
    settings = stored_form(given)
    systems = [
        each.with_stored({k: v for k, v in settings.items() if k in each.system.options})
        for each in systems
    ]
    if request.report:
        outputs.check(outputs.REPORT, request.report, ["index.html"])
    reading = sources.reading_from(request.reading)
    if request.corpus and request.sources and request.name:
        raise UsageError("--name cannot name both a dataset and a corpus. Load them one by one.")
    pairs = sources.read(request.sources, request.name, reading)
    plain = documents.read(request.corpus, request.name, reading) if request.corpus else None
    parser_name = request.parser or (pipelines.DEFAULT if is_new else None)
    parser = parsers.find(parser_name) if parser_name else None
    if parser and request.systems:
        runs.require_applies(systems, [parser.language])
    if is_new:
        wordnet.folder()

    with connection.writing(path, create=True) as db:
        loaded = datasets.load(db, pairs, parser, request.jobs, replace=request.replace)
        languages = [each.language for each in loaded]
        if plain:
            languages.append(corpora.load(db, plain, parser, request.jobs, request.replace))
        if request.systems:
            runs.require_applies(systems, languages)
        with db.transaction():
            added.store(db, languages)
            runs.clear_stale(db)
        runs.score(db, systems, loaded)
        upkeep.finish(db)
        if request.report:
            from toolkit.reporting.site import write_site

            write_site(db, request.report)
        if not loaded:
            return Result.of([])
        return evaluate(db, runs.scored(systems, loaded), [each.name for each in loaded])
