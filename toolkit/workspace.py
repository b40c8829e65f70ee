"""The Python API. Each method imports what it needs, so that a query never waits for a parser."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from toolkit.db import adhoc, catalog, connection
from toolkit.db.gateway import steps_in
from toolkit.errors import ToolkitError, UsageError
from toolkit.result import Result

if TYPE_CHECKING:
    from toolkit.analysis.explanation import Explanation
    from toolkit.building.judging import Judge
    from toolkit.db.migrate import Migration
    from toolkit.parsing.parsers import Parser

Names = str | Iterable[str] | None


class Workspace:
    """One database file. Its methods are the commands of the same names.

    The file is open only during a call, so a Workspace left in a notebook blocks nobody.
    """

    def __init__(self, db: str | os.PathLike[str] | None = None) -> None:
        self.path = Path(db or os.environ.get("TOOLKIT_DB") or "entailment.duckdb").expanduser()
        self._judge: Judge | None = None
        self._parsers: dict[str, Parser] = {}

    def __repr__(self) -> str:
        return f"Workspace({str(self.path)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Free the memory that `judge` holds. The workspace stays usable."""
        self._judge = None

    def build_db(
        self,
        *sources: object,
        name: str | None = None,
        systems: Names = None,
        parser: str | os.PathLike[str] | None = None,
        jobs: int | None = None,
        report: str | os.PathLike[str] | None = None,
        verbocean: str | os.PathLike[str] | None = None,
        lsa_corpus: str | os.PathLike[str] | None = None,
        replace: bool = False,
        **reading: Any,
    ) -> Result:
        """Load, parse and score the sources (default `rte1`); return the metrics of those runs.

        A source is a built-in name, a path, a data frame, an Arrow table or dicts. `reading` holds
        the command's options for reading it, such as `labels`, `text_column` and `skip_bad`.
        """
        from toolkit.building.build import Build, build

        request = Build(
            sources or ("rte1",),
            name,
            _names(systems),
            _text(parser),
            jobs,
            _path(report),
            {"verbocean": verbocean, "lsa_corpus": lsa_corpus},
            reading,
            replace,
        )
        return build(self.path, request)

    def score(
        self, systems: Names, datasets: Names = None, *, as_name: str | None = None, **settings: Any
    ) -> Result:
        """Score systems on datasets (default all); return the metrics of those runs.

        `settings` are the command's options, such as `threshold`; `as_name` keeps the variant.
        """
        from toolkit.building.scoring import score

        with connection.writing(self.path) as db:
            return score(db, _names(systems), _names(datasets), as_name, settings)

    def train(
        self, system: str, datasets: Names, *, as_name: str, replace: bool = False, **settings: Any
    ) -> Result:
        """Fit a system and keep it as `as_name`; return its cross-validated accuracy."""
        from toolkit.building.training import train

        with connection.writing(self.path) as db:
            return Result.of([train(db, system, _names(datasets), as_name, settings, replace)])

    def export_model(self, system: str, out: str | os.PathLike[str]) -> None:
        """Write a trained or shipped system's weights as JSON."""
        from toolkit.building.training import export_model

        with connection.reading(self.path) if self.path.exists() else nullcontext() as db:
            export_model(db, system, Path(out))

    def import_model(
        self, file: str | os.PathLike[str], *, as_name: str, replace: bool = False
    ) -> None:
        """Keep the system in a model file as `as_name`."""
        from toolkit.building.training import import_model

        with connection.writing(self.path) as db:
            import_model(db, Path(file), as_name, replace)

    def eval(
        self,
        systems: Names = None,
        datasets: Names = None,
        *,
        by: str | None = None,
        slice: str | None = None,
        ties: str = "expected",
    ) -> Result:
        """Metrics for each system and dataset, or for each value of `by` within them."""
        from toolkit.analysis.metrics import evaluate

        with connection.reading(self.path) as db:
            return evaluate(
                db, _names(systems), _names(datasets), by=by, slice_name=slice, ties=ties
            )

    def sql(
        self,
        query: str | None = None,
        params: Mapping[str, object] | None = None,
        *,
        saved: str | None = None,
        write: bool = False,
    ) -> Result:
        """Run a query, or the one `saved` under a name. `params` binds each `$name` in it."""
        if (query is None) == (saved is None):
            raise UsageError("Give either a query or the name of a saved one.")
        text = adhoc.saved_query(saved) if saved is not None else str(query)
        with (connection.writing if write else connection.reading)(self.path) as db:
            return adhoc.run(db, text, params or {}, write=write)

    def explain(self, dataset: str, pair_id: str | int, system: str | None = None) -> Explanation:
        """A stored decision with its evidence; by default that of the first system scored."""
        from toolkit.analysis.explanation import explain_run

        with connection.reading(self.path) as db:
            runs = catalog.scored_runs(db, _names(system), [dataset])
            if not runs:
                raise ToolkitError(f"No system is scored on {dataset}. Run `toolkit score dep`.")
            return explain_run(db, runs[0], str(pair_id))[0]

    def judge(
        self,
        text: str,
        hypothesis: str,
        system: str = "dep",
        *,
        parser: str | os.PathLike[str] | None = None,
        **settings: Any,
    ) -> Explanation:
        """Decide on a new pair and store nothing. A built-in system needs no database."""
        from toolkit.building.judging import Judge
        from toolkit.parsing import parsers
        from toolkit.resources import pipelines
        from toolkit.systems import registry

        with ExitStack() as stack:
            # A built-in system takes up the user's words if it can, but needs no database.
            db = None
            with suppress(ToolkitError) if system in registry.BUILT_IN else nullcontext():
                db = (
                    stack.enter_context(connection.reading(self.path))
                    if self.path.exists()
                    else None
                )
            definition = registry.find(db, system).changed(None, settings)
            words = db.execute("select list, lemma from user_words") if db else []
        source = _text(parser) or pipelines.DEFAULT
        if source not in self._parsers:
            self._parsers[source] = parsers.find(source)
        self._judge = self._judge or Judge()
        return self._judge.decide(text, hypothesis, definition, self._parsers[source], words)

    def report(
        self, out: str | os.PathLike[str], systems: Names = None, datasets: Names = None
    ) -> Path:
        """Write the HTML report into a folder; return the path of its index."""
        from toolkit.reporting.site import write_site

        with connection.reading(self.path) as db:
            return write_site(db, Path(out), _names(systems), _names(datasets))

    def info(self, *, views: bool = False) -> Result:
        """What the database holds, or with `views` the columns of its public views."""
        with connection.reading(self.path) as db:
            return db.select("catalog/columns" if views else "catalog/contents")

    def check(self) -> Result:
        """Run the integrity queries: one row for each, with its number of problems."""
        with connection.reading(self.path) as db:
            return Result.of([row for step in steps_in("integrity") for row in db.select(step)])

    def remove(self, *, datasets: Names = None, systems: Names = None) -> Result:
        """Remove datasets, or systems, or, given both, just those systems' runs on them."""
        from toolkit.building.removal import remove

        with connection.writing(self.path) as db:
            return Result.of(remove(db, _names(datasets), _names(systems)))

    def migrate(self) -> Migration:
        """Bring a file from an earlier release up to date, after backing it up."""
        from toolkit.db.migrate import migrate

        return migrate(self.path)

    def resources(self, parser: str | os.PathLike[str] | None = None) -> Result:
        """Fetch whatever a build would, and say where each resource lies."""
        from toolkit.building.prefetch import prefetch

        return Result.of(prefetch(_text(parser)))


def _names(given: Names) -> list[str]:
    return [given] if isinstance(given, str) else list(dict.fromkeys(given or ()))


def _text(given: str | os.PathLike[str] | None) -> str | None:
    return None if given is None else os.fspath(given)


def _path(given: str | os.PathLike[str] | None) -> Path | None:
    return None if given is None else Path(given)
