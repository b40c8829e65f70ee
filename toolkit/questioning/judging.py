"""`judge`: decides on a new pair, and stores nothing."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from toolkit.analysis.explanation import Explanation, Render, drawn, explain_run
from toolkit.building import scoring
from toolkit.db import connection
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.parsing import language
from toolkit.parsing.parsers import Parser
from toolkit.questioning import retrieval
from toolkit.questioning.asking import Asker
from toolkit.questioning.scratch import Scratch
from toolkit.readers import pairs
from toolkit.systems.definitions import BUILT_IN, HYBRID, JUDGES, NEURAL, require_applies
from toolkit.systems.function import loading
from toolkit.systems.function.loading import Given
from toolkit.systems.settings import Settings

log = logging.getLogger(__name__)


@contextmanager
def reading(path: Path, named: Sequence[Given], settings: Settings) -> Iterator[Database | None]:
    """The database, if there is one, for a command that stores nothing.

    One that cannot be read stops a kept system, and a model, of which it may hold another commit.
    """
    base = settings.over or (NEURAL if settings.model or HYBRID in named else JUDGES[0])
    names = [each for each in (*named, base) if not loading.is_function(each)]
    with ExitStack() as stack:
        db = None
        try:
            db = stack.enter_context(connection.reading(path)) if path.exists() else None
        except ToolkitError as error:
            if not BUILT_IN.keys() >= set(names):
                raise
            if NEURAL in names:
                raise ToolkitError(
                    f"{error} It may hold the model's commit. To take the newest, give --db a path "
                    "where there is no file."
                ) from error
            _warn_once(f"Judging without the database's words and synonyms. {error}")
        yield db


@cache
def _warn_once(message: str) -> None:
    log.warning("%s", message)


def asker(
    db: Database | None,
    scratch: Scratch,
    parser: Parser,
    named: Sequence[Given],
    settings: Settings,
    topic: str,
    default: Sequence[str] = JUDGES[:1],
) -> Asker:
    """The system of a command that stores nothing, with the database's words and verdicts."""
    choice = scoring.choose(db, named, settings, default=default)
    require_applies(choice.systems, [parser.language])
    if db:
        choice.added.take_up(db, parser.language)
    return Asker(db, scratch, parser, choice.systems[0], choice.added, topic, is_storing=False)


def decide(asker: Asker, text: str, hypothesis: str, render: Render) -> Explanation:
    """A system's decision, with its evidence."""
    try:
        sides = pairs.sentence("text", text), pairs.sentence("hypothesis", hypothesis)
    except ValueError as problem:
        raise UsageError(f"Cannot judge: {problem}. Give a sentence for each side.") from None
    language.warn_if_foreign("the pair", sides, asker.parser.language)
    asked = [{"text": sides[0], "hypothesis": sides[1], "pair": "the pair"}]
    known = asker.verdicts(asked)
    asker.scratch.warm(asker.parser)
    with asker.scratch.trial(asker.parser, asker.added) as trial:
        trial.parse(sides)
        trial.provide(retrieval.RECIPE)  # a page draws the triplets under any system
        run, pair_ids = trial.decide(asker.systems, asked, known)
        (decision,) = explain_run(trial.db, run, pair_ids)
        drawing = drawn(trial.db, [run], pair_ids[0], render)
    return replace(decision, dataset=None, pair_id=None, drawing=drawing)
