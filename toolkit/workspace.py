"""The Python API. Each method imports what it needs, so that a query never waits for a parser."""

from __future__ import annotations

import logging
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Self

from toolkit.cluster import connected
from toolkit.db import adhoc, catalog, connection
from toolkit.db.gateway import Database
from toolkit.db.steps import steps_in
from toolkit.errors import ToolkitError, UsageError
from toolkit.result import Result

if TYPE_CHECKING:
    from toolkit.analysis.explanation import Explanation
    from toolkit.db.catalog import Run
    from toolkit.db.migrate import Migration
    from toolkit.parsing.parsers import Parser
    from toolkit.questioning.audit.result import Audit
    from toolkit.questioning.scratch import Scratch
    from toolkit.questioning.verify.verifying import Verifying

log = logging.getLogger(__name__)

_MAKING = threading.Lock()

File = str | os.PathLike[str]
Names = str | Iterable[str] | None
System = str | Callable[..., Any]
Systems = System | Iterable[System] | None


class Workspace:
    """One database file. Its methods are the commands of the same names.

    The file is open only during a call, so a Workspace left in a notebook blocks nobody. A system
    is a name, a function, or `FILE.py:NAME`.
    """

    def __init__(self, db: File | None = None) -> None:
        self.path = Path(db or os.environ.get("TOOLKIT_DB") or "entailment.duckdb").expanduser()
        self._warm: Scratch | None = None
        self._parsers: dict[str, Parser] = {}

    def __repr__(self) -> str:
        return f"Workspace({str(self.path)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Free the memory kept between calls that judge new texts. The workspace stays usable."""
        self._warm = None

    # Building

    def build_db(
        self,
        *sources: object,
        name: str | None = None,
        systems: Systems = None,
        parser: File | None = None,
        jobs: int | None = None,
        report: File | None = None,
        language: str | None = None,
        model_labels: Names = None,
        corpus: File | None = None,
        cluster: str | None = None,
        replace: bool = False,
        **options: Any,
    ) -> Result:
        """Load, parse and score the sources (default `rte1`); return the metrics of those runs.

        A source is a built-in name, a path, a data frame, an Arrow table or dicts. `options` are
        for reading it, such as `labels` and `text_column`, or the settings that `score` takes.
        """
        from toolkit import outputs
        from toolkit.building.build import Build, built
        from toolkit.systems.settings import Settings

        if language and not str(parser).lower().endswith((".conllu", ".conll")):
            raise UsageError("--language goes with --parser FILE.conllu; a pipeline has its own.")
        given = {key: options.pop(key) for key in {*Settings.names()} & {*options} - {"labels"}}
        request = Build(
            sources or (() if corpus else ("rte1",)),
            name,
            _listed(systems),
            f"{parser}#{language}" if language else _text(parser),
            jobs,
            Settings.of(given | {"labels": model_labels}),
            options,
            replace,
            _path(corpus),
        )
        if out := _path(report):
            outputs.check(outputs.REPORT, out, ["index.html"])
        with connected(cluster), built(self.path, request) as (db, runs):
            if out:
                from toolkit.reporting.site import write_site

                write_site(db, out)
            return _metrics(db, runs)

    def score(
        self,
        systems: Systems,
        datasets: Names = None,
        *,
        as_name: str | None = None,
        replace: bool = False,
        cluster: str | None = None,
        **settings: Any,
    ) -> Result:
        """Score systems on datasets (default all); return the metrics of those runs.

        `settings` are the command's options, such as `threshold`; `as_name` keeps the variant.
        `replace` sets a function's stored verdicts aside, and asks again.
        """
        from toolkit.building.scoring import score
        from toolkit.systems.settings import Settings

        given = Settings.of(settings)
        with connected(cluster), self._changing() as db:
            if sets := catalog.answer_sets(db, _listed(datasets)):
                how = self._verifying(systems, settings, as_name, replace)
                return _metrics(db, how.stored(db, lambda: sets, ask_again=replace))
            return _metrics(
                db, score(db, _listed(systems), _listed(datasets), as_name, given, replace)
            )

    def train(
        self,
        system: System,
        datasets: Names,
        *,
        as_name: str,
        replace: bool = False,
        **settings: Any,
    ) -> Result:
        """Fit a system and keep it as `as_name`; return its cross-validated accuracy."""
        from toolkit.building.training import train
        from toolkit.systems.settings import Settings

        given = Settings.of(settings)
        with self._changing() as db:
            if datasets and (sets := catalog.answer_sets(db, _listed(datasets))):
                from toolkit.questioning.verify import calibrating

                how = self._verifying(system, settings)
                return Result.of([calibrating.train(db, how, sets, as_name, replace)])
            return Result.of([train(db, system, _listed(datasets), as_name, given, replace)])

    def import_run(
        self,
        predictions: object,
        dataset: str,
        *,
        as_name: str,
        confidences: object = None,
        partial: bool = False,
        count_missing: bool = False,
        insist: bool = False,
        replace: bool = False,
        threshold: float | None = None,
        **reading: Any,
    ) -> Result:
        """Store another system's predictions as a run; return its metrics.

        They are a path, a data frame, dicts, a pipeline's output, or a list or array of labels,
        replies, logits or probabilities. `reading` holds the command's options for reading them,
        such as `labels` and `skip_bad`. A list of paths is a group: the runs `as_name/STEM`.
        """
        from toolkit.analysis import groups
        from toolkit.building.importing import answers_in, import_runs
        from toolkit.readers.predictions import read, several
        from toolkit.readers.sources import reading_from

        how, sources = reading_from(reading), several.named(predictions, as_name)
        if confidences is not None and len(sources) > 1:
            raise UsageError("--confidences belongs to one run. Import each with --as GROUP/NAME.")
        with connection.reading(self.path) as db:
            answers = answers_in(db, dataset)
        runs = {name: read(x, how, _source(confidences), answers) for name, x in sources.items()}
        with self._changing() as db:
            (target,) = catalog.datasets(db, [dataset])
            import_runs(
                db,
                runs,
                target,
                partial=partial,
                count_missing=count_missing,
                insist=insist,
                overwrite=replace,
                threshold=threshold,
            )
            groups.tell_of(db, [*runs], dataset)
            return _metrics(db, catalog.scored_runs(db, [*runs], [dataset]))

    def annotate(
        self,
        dataset: str,
        pair_id: str | int | None = None,
        *,
        gold: str | None = None,
        note: str | None = None,
        spans: Sequence[object] | None = None,
        file: File | None = None,
        remove: bool = False,
        insist: bool = False,
    ) -> Result:
        """Keep a corrected label or a note on a pair, or those in a file; return what they now are.

        `spans` are the (start, end) of an answer's unsupported words. Given neither a pair nor a
        file, it lists the dataset's.
        """
        from toolkit.building import annotating

        given = annotating.asked(dataset, pair_id, gold, note, spans, _path(file), remove)
        with self._changing() if given else connection.reading(self.path) as db:
            return annotating.annotate(db, dataset, given, may_return=insist or file is None)

    def export_model(self, system: str, out: File) -> None:
        """Write a trained or shipped system's weights as JSON."""
        from toolkit.building.training import export_model

        with connection.reading(self.path) if self.path.exists() else nullcontext() as db:
            export_model(db, system, Path(out).expanduser())

    def import_model(self, file: File, *, as_name: str, replace: bool = False) -> None:
        """Keep the system in a model file as `as_name`."""
        from toolkit.building.training import import_model

        with self._changing() as db:
            import_model(db, Path(file).expanduser(), as_name, replace)

    def remove(
        self, *, datasets: Names = None, systems: Systems = None, corpora: Names = None
    ) -> Result:
        """Remove datasets, or systems, or, given both, just those systems' runs on them."""
        from toolkit.building.removal import remove

        with self._changing() as db:
            removed = remove(db, _listed(datasets), _names(db, systems), _listed(corpora))
        for backup in connection.backups(self.path):
            log.warning(
                "The backup %s is left as it was. It may still hold what you removed.", backup
            )
        return Result.of(removed)

    def migrate(self) -> Migration:
        """Bring a file from an earlier release up to date, after backing it up."""
        from toolkit.db.migrate import migrate

        done = migrate(self.path)
        self._follow("The file is migrated")
        return done

    def resources(self, parser: File | None = None) -> Result:
        """Fetch whatever a build would, and say where each resource lies."""
        from toolkit.building.prefetch import prefetch

        return Result.of(prefetch(_text(parser)))

    # Asking

    def sql(
        self,
        query: str | None = None,
        params: Mapping[str, object] | None = None,
        *,
        saved: str | None = None,
        queries: File | None = None,
        write: bool = False,
    ) -> Result:
        """Run a query, or the one `saved` under a name. `params` binds each `$name` in it."""
        if (query is None) == (saved is None):
            raise UsageError("Give either a query or the name of a saved one.")
        text = str(query) if saved is None else adhoc.saved_query(saved, _path(queries))
        is_ours = saved is not None and adhoc.is_built_in(saved, _path(queries))
        with (
            (connection.writing if write else connection.reading)(self.path) as db,
            nullcontext() if is_ours else db.as_user(),
        ):
            rows = adhoc.run(db, text, params or {}, write=write)
            if is_ours:
                from toolkit.analysis import stored_standing

                stored_standing.warn_of_query(db, str(saved), params or {})
        if write:  # on a new connection, so that the query's temporary tables have no say
            self._follow("The query ran")
        return rows

    def saved_queries(self, queries: File | None = None) -> Result:
        """The saved queries, a line each: built in, in `TOOLKIT_QUERIES` and in that folder."""
        return adhoc.listing(_path(queries))

    def info(self, *, views: bool = False) -> Result:
        """What the database holds, or with `views` the columns of its public views."""
        with connection.reading(self.path) as db:
            return db.select("catalog/columns" if views else "catalog/contents")

    def check(self) -> Result:
        """Run the integrity queries: one row for each, with its number of problems."""
        with connection.reading(self.path) as db:
            return Result.of([row for step in steps_in("integrity") for row in db.select(step)])

    def explain(
        self, dataset: str, pair_id: str | int, system: System | None = None
    ) -> Explanation:
        """A stored decision with its evidence; by default that of the first system scored."""
        from toolkit.analysis.explanation import explain_stored
        from toolkit.reporting.pair_page import render

        with self._reading(system, dataset) as (db, names):
            return explain_stored(db, dataset, str(pair_id), names, render)

    def judge(
        self,
        text: str,
        hypothesis: str,
        system: System | None = None,
        *,
        parser: File | None = None,
        **settings: Any,
    ) -> Explanation:
        """Decide on a new pair, by default with `evidence`. It stores nothing."""
        from toolkit.questioning import judging
        from toolkit.reporting.pair_page import render
        from toolkit.resources import pipelines
        from toolkit.systems.settings import Settings

        chosen = self._parser(_text(parser) or pipelines.DEFAULT)
        named, given = _listed(system), Settings.of(settings)
        with judging.reading(self.path, named, given) as db:
            asker = judging.asker(db, self._scratch(), chosen, named, given, "the pair")
            return judging.decide(asker, text, hypothesis, render)

    def search(
        self,
        hypothesis: str | Iterable[str] | None = None,
        *,
        file: File | None = None,
        top: int = 5,
        system: System | None = None,
        within: Names = None,
        documents: Names = None,
        **settings: Any,
    ) -> Result:
        """The stored texts that best support a claim, each of several, or each sentence of a file.

        `system` is by default `evidence`, or `dep-partial` for another language than English.
        `within` names the corpora or datasets to search, and `documents` some of a corpus's.
        `settings` are the system's, such as `model`.
        """
        from toolkit.questioning import searching
        from toolkit.systems.settings import Settings

        if (hypothesis is None) == (file is None):
            raise UsageError("Give either a hypothesis or --file.")
        with connection.reading(self.path) as db:
            scope = searching.Scope(_listed(within), _listed(documents))
            named, given = _listed(system), Settings.of(settings)
            search = searching.prepare(db, self._scratch(), self._parser, scope, named, given, top)
            path, language = _path(file), search.asker.parser.language
            claims = searching.claims_in(path, language) if path else _listed(hypothesis)
            return searching.as_result(search.hits(claims))

    def verify(
        self,
        answer: File | None = None,
        source: File | Iterable[File] | None = None,
        *,
        file: object = None,
        name: str | None = None,
        system: Systems = None,
        html: File | None = None,
        by: Names = None,
        baseline: str | None = None,
        fail_if_worse: bool = False,
        require: Names = None,
        replace: bool = False,
        as_name: str | None = None,
        **options: Any,
    ) -> Result:
        """Check an answer against its sources, store nothing, and return a `Verified`.

        Each is a string, which is the text itself, or a `Path`. With `file`, a table of answers as
        a path or in memory, store it as a dataset with a run, and return how much is supported.
        `options` are for reading, such as `question`, or settings, such as `threshold`.
        Raises `RequirementNotMet` as `eval` and `compare` do.
        """
        from toolkit import outputs
        from toolkit.analysis import gates, support
        from toolkit.readers import answers, formats
        from toolkit.reporting import answer_page
        from toolkit.systems.settings import Settings

        requirements = [gates.Requirement.of(each) for each in _listed(require)]
        # `labels` are the file's where its column of labels is named, and otherwise the model's.
        own = {*Settings.names()} - ({"labels"} if options.get("label_column") else set())
        settings = {key: options.pop(key) for key in own & {*options}}
        settings["labels"] = options.pop("model_labels", None) or settings.get("labels")
        how = self._verifying(system, settings, as_name, replace)
        of_sets = {"name": name, "by": by, "baseline": baseline, "replace": replace, "as": as_name}
        name, given = answers.asked(answer, source, _source(file), of_sets, options)
        fields = support.fields(given, _listed(by))
        support.require_baseline(given, fields, baseline, fail_if_worse)
        if page := _path(html):
            outputs.check(outputs.PAGE, page.parent, [page.name])
        if file is None:
            verified, held = how.one(self.path, given[0])
            if not (page or requirements):
                return verified
        else:
            held = how.many(self.path, name, formats.title(_source(file)), given)
        with held as (db, systems):
            rates = support.rates(db, systems, name, fields, baseline)
            if page:
                answer_page.write(db, page, systems, name, fields, baseline)
        rows = verified if file is None else rates
        gates.require(rates, requirements, rows)
        if fail_if_worse:
            support.require_no_loss(rates, min(fields), str(baseline))
        return rows

    # Measuring

    def audit(
        self,
        source: object,
        systems: Systems = None,
        *,
        against: object = None,
        budget: int | None = None,
        out: File | None = None,
        fail_on: Names = None,
        name: str | None = None,
        as_name: str | None = None,
        parser: File | None = None,
        replace: bool = False,
        model_labels: Names = None,
        **options: Any,
    ) -> Audit:
        """What is wrong with a dataset, and with systems on it: rows of `findings`, with `checks`.

        `source`, and each source that it is held `against`, is a stored dataset or whatever
        `build_db` takes, with the same `options`. Raises `RequirementNotMet` unless each kind to
        `fail_on` is in order.
        """
        from toolkit import outputs
        from toolkit.questioning.audit import auditing, kinds, result
        from toolkit.systems.settings import Settings

        given = {key: options.pop(key) for key in {*Settings.names()} & {*options} - {"labels"}}
        request = auditing.Request(
            source,
            against,
            _listed(systems),
            Settings.of(given | {"labels": model_labels}),
            options,
            kinds.named(_listed(fail_on)),
            budget,
            name,
            as_name,
            _text(parser),
            replace,
        )
        if folder := _path(out):
            outputs.check(outputs.REPORT, folder, ["index.html"])
        with auditing.audited(self.path, self._scratch(), request) as (db, checks, scored):
            rows = result.of_checks(db, checks)
            if folder:
                from toolkit.reporting.site import write_site

                write_site(db, folder, scored, _listed(each.dataset.name for each in checks))
        result.require_none(rows, checks, request.fail_on)
        return rows

    def eval(
        self,
        systems: Systems = None,
        datasets: Names = None,
        *,
        by: Names = None,
        split: str | None = None,
        slice: str | None = None,
        ties: str = "expected",
        two_way: bool = False,
        per_class: bool = False,
        original_gold: bool = False,
        require: Names = None,
    ) -> Result:
        """Metrics for each system and dataset, or for each group or class within them.

        Raises `RequirementNotMet` if a row falls short of one to `require`, as `accuracy>=0.8`.
        """
        from toolkit.analysis import gates
        from toolkit.analysis.counting import Counting
        from toolkit.analysis.metrics import evaluate

        counting = Counting(_listed(by), split, slice, two_way, original_gold)
        requirements = [gates.Requirement.of(each) for each in _listed(require)]
        with self._reading(systems, datasets := _listed(datasets)) as (db, names):
            return evaluate(
                db,
                names,
                datasets,
                counting,
                ties=ties,
                per_class=per_class,
                requirements=requirements,
            )

    def compare(
        self,
        a: System,
        b: System,
        dataset: str | None = None,
        *,
        by: Names | EllipsisType = ...,
        split: str | None = None,
        slice: str | None = None,
        pairs: bool = False,
        seed: int = 0,
        two_way: bool = False,
        original_gold: bool = False,
        fail_if_worse: bool = False,
    ) -> Result:
        """Accuracy, macro-F1 and AUC of `b` minus those of `a`: overall, then `by` group.

        Either may be a group of runs. Unless `by` is given, the groups are the slices.
        With `pairs`, the pairs that `b` fixes and breaks instead. `fail_if_worse` raises
        `RequirementNotMet` for a significant loss, overall or in a group that `by` names.
        """
        from toolkit.analysis.comparison import changed_pairs, compare
        from toolkit.analysis.counting import Counting

        if pairs and fail_if_worse:
            raise UsageError("--pairs lists pairs, and tests nothing. Leave out --fail-if-worse.")
        groupings = ["slice"] if by is ... else _listed(by)
        counting = Counting(groupings, split, slice, two_way, original_gold)
        gate = {"fail_if_worse": fail_if_worse, "gates_groups": by is not ...}
        with self._reading([a, b], dataset) as (db, names):
            a, b = names[0], names[-1]
            if pairs:
                return changed_pairs(db, a, b, dataset, counting)
            return compare(db, a, b, dataset, counting, seed, **gate)

    def probe(
        self,
        dataset: str,
        systems: Systems = None,
        *,
        kinds: Names = None,
        name: str | None = None,
        seed: int | None = None,
        per_kind: int | None = None,
        replace: bool = False,
        require: Names = None,
        as_name: str | None = None,
        **settings: Any,
    ) -> Result:
        """Store rewrites of a dataset's pairs; return each system's failure rate on each kind.

        Raises `RequirementNotMet` if a row falls short of one to `require`, as `failure_rate<=0.1`.
        """
        from toolkit.analysis import gates
        from toolkit.questioning.probe.probing import probe
        from toolkit.questioning.probe.storing import Wanted
        from toolkit.systems.settings import QUESTIONING, Settings

        wanted = Wanted(name, _listed(kinds), seed, replace, per_kind)
        given = Settings.of(settings, among=QUESTIONING)
        requirements = [gates.Requirement.of(each) for each in _listed(require)]
        with self._changing() as db:
            return probe(db, dataset, _listed(systems), wanted, given, as_name, requirements)

    def why(
        self,
        dataset: str,
        pair_ids: str | int | Iterable[str | int] | None = None,
        *,
        system: System,
        slice: str | None = None,
        errors: bool = False,
        budget: int = 40,
        by: str | None = None,
        as_name: str | None = None,
        **settings: Any,
    ) -> Result:
        """The smallest edits that change a system's verdict on these pairs (default all).

        It is asked at most `budget` times for each pair. With `by`, which is `word` or
        `construction`, the rows count what those edits touch.
        """
        from toolkit.questioning.why.inquiry import Question, why
        from toolkit.systems.settings import QUESTIONING, Settings

        given = [pair_ids] if isinstance(pair_ids, str | int) else pair_ids
        ids = [] if given is None else [*map(str, given)]
        if given is not None and not ids:
            raise UsageError("The list of pairs is empty. Give some ids, or None for all pairs.")
        question = Question(dataset, ids, slice, errors, budget, by)
        chosen = Settings.of(settings, among=QUESTIONING)
        with self._changing() as db:
            return why(db, self._scratch(), question, system, chosen, as_name)

    def calibration(
        self,
        systems: Systems = None,
        datasets: Names = None,
        *,
        slice: str | None = None,
        bins: int = 10,
    ) -> Result:
        """Accuracy in each bin of confidence, with each run's expected calibration error."""
        from toolkit.analysis.curves import calibration

        with self._reading(systems, datasets := _listed(datasets)) as (db, names):
            return calibration(db, names, datasets, slice_name=slice, bins=bins)

    def sweep(
        self,
        systems: Systems = None,
        datasets: Names = None,
        *,
        slice: str | None = None,
        steps: int | None = None,
        recall: float | None = None,
        caught: float | None = None,
    ) -> Result:
        """Two-way metrics at evenly spaced thresholds on the score, by default in 20 steps.

        With `recall` or `caught`, only at each run's best threshold that reaches this share.
        """
        from toolkit.analysis.curves import sweep

        with self._reading(systems, datasets := _listed(datasets)) as (db, names):
            return sweep(
                db, names, datasets, slice_name=slice, steps=steps, recall=recall, caught=caught
            )

    def discover_slices(
        self,
        system: System,
        datasets: Names = None,
        *,
        versus: System | None = None,
        top: int = 10,
        seed: int = 0,
    ) -> Result:
        """Confirmed slices where a system errs unusually often, or differs from `versus`."""
        from toolkit.analysis.discovery import discover

        both = [system] if versus is None else [system, versus]
        with self._reading(both, datasets := _listed(datasets)) as (db, names):
            rival = None if versus is None else names[-1]
            return discover(db, names[0], datasets, versus=rival, top=top, seed=seed)

    def slices(self, datasets: Names = None) -> Result:
        """The built-in and saved slices, with their sizes."""
        from toolkit.analysis.slices import listing

        with connection.reading(self.path) as db:
            return listing(db, _listed(datasets))

    def add_slice(
        self,
        name: str,
        *,
        where: str | None = None,
        ids: File | Iterable[str | int] | None = None,
        dataset: str | None = None,
        replace: bool = False,
    ) -> Result:
        """Save a slice: a condition on `pairs` and `pair_features`, or ids, or a file of ids."""
        from toolkit.analysis.slices import add
        from toolkit.readers.ids import read

        given = read(Path(ids).expanduser()) if isinstance(ids, str | os.PathLike) else ids
        listed = None if given is None else [*map(str, given)]
        with self._changing() as db:
            return add(db, name, where, listed, _listed(dataset), replace)

    def remove_slice(self, name: str) -> None:
        """Delete a saved slice."""
        from toolkit.analysis.slices import remove

        with self._changing() as db:
            remove(db, name)

    # Publishing

    def report(
        self,
        out: File,
        systems: Systems = None,
        datasets: Names = None,
        *,
        slice: str | None = None,
        templates: File | None = None,
    ) -> Path:
        """Write the HTML report into a folder; return the path of its index."""
        from toolkit.reporting.site import write_site

        with self._reading(systems, datasets := _listed(datasets)) as (db, names):
            return write_site(db, Path(out).expanduser(), names, datasets, slice, _path(templates))

    def export(
        self,
        out: File,
        systems: Systems = None,
        datasets: Names = None,
        *,
        views: Names = None,
        pairs: bool = False,
        slice: str | None = None,
    ) -> Result:
        """Write the views into a folder, or a run or `pairs` into a file; list what was written."""
        from toolkit.reporting.export import export

        with self._reading(systems, datasets := _listed(datasets)) as (db, names):
            path = Path(out).expanduser()
            return export(db, path, names, datasets, _listed(views), pairs=pairs, slice_name=slice)

    @contextmanager
    def _changing(self) -> Iterator[Database]:
        from toolkit.building.changes import changing

        with connection.writing(self.path) as db, changing(db):
            yield db

    def _follow(self, done: str) -> None:
        """Take up a change that stands, whether or not that succeeds."""
        try:
            with self._changing():
                pass
        except ToolkitError as error:
            log.warning("%s, but runs and saved slices did not follow. %s", done, error)

    @contextmanager
    def _reading(self, systems: Systems, datasets: Names) -> Iterator[tuple[Database, list[str]]]:
        """The database and the systems' names in it, once their waiting runs are scored again."""
        from toolkit.analysis import groups
        from toolkit.building import settled

        systems = _listed(systems)
        for is_first_look in (True, False):
            with connection.reading(self.path) as db:
                names = _names(db, systems)
                wanted = _listed(datasets) or catalog.chosen_names(db)
                members = [run.system for name in names for run in groups.runs_of(db, name)]
                runs = catalog.among(catalog.runs(db), [*names, *members], wanted)
                is_ready = all(run.signature for run in runs) and settled.holds(db)
                if is_ready or not is_first_look:
                    catalog.tell_of_stale(runs)
                    yield db, names
                    return
            from toolkit.building.scoring import renew_waiting

            try:
                with self._changing() as db:
                    renew_waiting(db, [run.id for run in runs])
            except ToolkitError as error:
                log.warning("Runs whose inputs have changed cannot be scored again. %s", error)

    def _verifying(
        self,
        systems: Systems,
        settings: Mapping[str, Any],
        as_name: str | None = None,
        replace: bool = False,
    ) -> Verifying:
        from toolkit.questioning.verify.verifying import Verifying
        from toolkit.resources import pipelines
        from toolkit.systems.settings import Settings

        parser, given = self._parser(pipelines.DEFAULT), Settings.of(settings)
        return Verifying(self._scratch(), parser, _listed(systems), given, as_name, replace)

    def _parser(self, source: str) -> Parser:
        from toolkit.parsing import parsers

        if source not in self._parsers:
            self._parsers[source] = parsers.find(source)
        return self._parsers[source]

    def _scratch(self) -> Scratch:
        from toolkit.questioning.scratch import Scratch

        with _MAKING:
            self._warm = self._warm or Scratch()
        return self._warm


def _names(db: Database, systems: Systems) -> list[str]:
    given, stored = _listed(systems), [run.system for run in catalog.runs(db)]
    if all(each in stored for each in given):
        return given
    from toolkit.systems.registry import run_names

    return run_names(db, given)


def _metrics(db: Database, runs: list[Run]) -> Result:
    from toolkit.analysis.metrics import evaluate

    systems, datasets = _listed(r.system for r in runs), _listed(r.dataset for r in runs)
    return evaluate(db, systems, datasets) if runs else Result.of([])


def _listed(given: Any) -> list[Any]:
    """One or several, without repeats."""
    if isinstance(given, str) or callable(given):
        return [given]
    found = {each if isinstance(each, str) else id(each): each for each in given or ()}
    return list(found.values())


def _text(given: File | None) -> str | None:
    return None if given is None else os.fspath(given)


def _path(given: File | None) -> Path | None:
    return None if given is None else Path(given).expanduser()


def _source(given: object) -> object:
    return _path(given) if isinstance(given, str | os.PathLike) else given
