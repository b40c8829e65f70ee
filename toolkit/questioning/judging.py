"""`judge`: decides on a new pair, and stores nothing."""

from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from toolkit.analysis.explanation import Explanation, Render, drawn, explain_run
from toolkit.building import scoring
from toolkit.building.scoring import Choice
from toolkit.db import connection
from toolkit.errors import ToolkitError, UsageError
from toolkit.parsing import language
from toolkit.parsing.parsers import Parser
from toolkit.questioning.scratch import Scratch
from toolkit.readers import pairs
from toolkit.systems.definitions import BUILT_IN, require_applies
from toolkit.systems.function import loading
from toolkit.systems.function.loading import Given
from toolkit.systems.settings import Settings


def choose(path: Path, system: Given, settings: Settings, parser: Parser) -> Choice:
    """The system, with the user's words. Only one that a database keeps needs that database."""
    is_kept = not loading.is_function(system) and system not in BUILT_IN
    with ExitStack() as stack:
        db = None
        if path.exists():
            with suppress(*[] if is_kept else [ToolkitError]):
                db = stack.enter_context(connection.reading(path))
        # A lambda needs no name here.
        name = "function" if getattr(system, "__name__", "") == "<lambda>" else None
        choice = scoring.choose(db, [system], settings, name)
        if choice.untaken:
            raise choice.untaken
        if db:
            choice.added.take_up(db, parser.language)
    return choice


def decide(
    scratch: Scratch, text: str, hypothesis: str, choice: Choice, parser: Parser, render: Render
) -> Explanation:
    """A system's decision, with its evidence."""
    try:
        pair = pairs.sentence("text", text), pairs.sentence("hypothesis", hypothesis)
    except ValueError as problem:
        raise UsageError(f"Cannot judge: {problem}. Give a sentence for each side.") from None
    require_applies(choice.systems, [parser.language])
    language.warn_if_foreign("the pair", pair, parser.language)
    scratch.warm(parser)
    with scratch.trial(parser, choice.added) as trial:
        trial.parse(pair)
        run, pair_ids = trial.decide(choice.systems[0], [pair])
        (decision,) = explain_run(trial.db, run, pair_ids)
        drawing = drawn(trial.db, [run], pair_ids[0], render)
    return replace(decision, dataset=None, pair_id=None, drawing=drawing)
