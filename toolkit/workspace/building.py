"""The methods that add pairs, systems and runs."""

from __future__ import annotations

import os
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from toolkit.cluster import connected
from toolkit.db import catalog, connection
from toolkit.errors import UsageError
from toolkit.result import Result
from toolkit.workspace.base import Base, Names, name_list, path_or_none, source_of, text_or_none


class Building(Base):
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
        synonyms: str | os.PathLike[str] | None = None,
        language: str | None = None,
        model: str | os.PathLike[str] | None = None,
        corpus: str | os.PathLike[str] | None = None,
        cluster: str | None = None,
        replace: bool = False,
        **reading: Any,
    ) -> Result:
        """Load, parse and score the sources (default `rte1`); return the metrics of those runs.

        A source is a built-in name, a path, a data frame, an Arrow table or dicts. `reading` holds
        the command's options for reading it, such as `labels`, `text_column` and `skip_bad`.
        """
        from toolkit.building.build import Build, build

        if language and not str(parser).lower().endswith((".conllu", ".conll")):
            raise UsageError("--language goes with --parser FILE.conllu; a pipeline has its own.")
        request = Build(
            sources or (() if corpus else ("rte1",)),
            name,
            name_list(systems),
            f"{parser}#{language}" if language else text_or_none(parser),
            jobs,
            path_or_none(report),
            {
                "verbocean": verbocean,
                "lsa_corpus": lsa_corpus,
                "model": model,
                "synonyms": synonyms,
            },
            reading,
            replace,
            path_or_none(corpus),
        )
        with connected(cluster):
            return build(self.path, request)

    def score(
        self,
        systems: Names,
        datasets: Names = None,
        *,
        as_name: str | None = None,
        cluster: str | None = None,
        **settings: Any,
    ) -> Result:
        """Score systems on datasets (default all); return the metrics of those runs.

        `settings` are the command's options, such as `threshold`; `as_name` keeps the variant.
        """
        from toolkit.building.scoring import score

        with connected(cluster), connection.writing(self.path) as db:
            return score(db, name_list(systems), name_list(datasets), as_name, settings)

    def train(
        self, system: str, datasets: Names, *, as_name: str, replace: bool = False, **settings: Any
    ) -> Result:
        """Fit a system and keep it as `as_name`; return its cross-validated accuracy."""
        from toolkit.building.training import train

        with connection.writing(self.path) as db:
            return Result.of([train(db, system, name_list(datasets), as_name, settings, replace)])

    def import_run(
        self,
        predictions: object,
        dataset: str,
        *,
        as_name: str,
        confidences: object = None,
        partial: bool = False,
        replace: bool = False,
        **reading: Any,
    ) -> Result:
        """Store another system's predictions as a run; return its metrics.

        They are a path, a data frame, dicts, or a list or array of labels, logits or probabilities.
        `reading` holds the command's options for reading them, such as `labels` and `columns`.
        """
        from toolkit.analysis import slices
        from toolkit.analysis.metrics import evaluate
        from toolkit.building.importing import import_run
        from toolkit.readers import predictions as reader
        from toolkit.readers.sources import reading_from

        options = reading_from(reading)
        decisions = reader.read(source_of(predictions), options, source_of(confidences))
        with connection.writing(self.path) as db:
            (target,) = catalog.datasets(db, [dataset])
            import_run(
                db,
                decisions,
                target,
                as_name,
                label_order=options.labels,
                partial=partial,
                overwrite=replace,
            )
            slices.refresh(db)
            return evaluate(db, [as_name], [dataset])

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
