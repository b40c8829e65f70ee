"""The command line. Each command parses its options, calls `Workspace` and prints."""

import atexit
import gc
import io
import logging
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from toolkit import progress
from toolkit.cli import terminal
from toolkit.errors import RequirementNotMet, ToolkitError, UsageError
from toolkit.version import __version__

# Each module of this package that has commands, in the order of the help page.
COMMANDS = {
    "audit": ("audit",),
    "build": ("build-db", "score", "report"),
    "ask": ("sql", "explain", "judge"),
    "measure": ("eval", "compare", "calibration", "sweep"),
    "question": ("probe", "why"),
    "verify": ("verify",),
    "search": ("search",),
    "runs": ("import-run", "export"),
    "annotate": ("annotate",),
    "slices": ("slices",),
    "train": ("train", "export-model", "import-model"),
    "manage": ("info", "remove", "migrate", "resources"),
}


def application(command: str | None = None) -> typer.Typer:
    """Every command; or only the module of the one named, since loading them all takes longer."""
    app = typer.Typer(
        help="Does a text entail a hypothesis, why, and where does a system go wrong?",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_options)
    for module in [name for name, held in COMMANDS.items() if command in held] or COMMANDS:
        app.add_typer(import_module(f"{__name__}.{module}").commands)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"toolkit {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
    debug: Annotated[
        bool, typer.Option("--debug", help="Show a failure's traceback. Goes anywhere.")
    ] = False,
    memory_limit: Annotated[
        str | None,
        typer.Option(metavar="SIZE", help="Spill to disk beyond this, such as 2GB. Goes anywhere."),
    ] = None,
) -> None:
    if memory_limit is not None:
        os.environ["TOOLKIT_MEMORY_LIMIT"] = memory_limit


def _hoisted(arguments: list[str]) -> list[str]:
    """The arguments with --memory-limit in front, where the parser expects it."""
    for place, each in enumerate(arguments):
        if each.partition("=")[0] == "--memory-limit":
            end = place + (1 if "=" in each else 2)
            return arguments[place:end] + arguments[:place] + arguments[end:]
    return arguments


def main(arguments: list[str] | None = None) -> None:
    """Run a command, and turn any failure into one message and an exit code."""
    arguments = sys.argv[1:] if arguments is None else arguments
    end = arguments.index("--") if "--" in arguments else len(arguments)
    debug = "--debug" in arguments[:end]
    arguments = _hoisted([each for each in arguments[:end] if each != "--debug"]) + arguments[end:]

    # Or Python's last act is to search all that was imported for cycles, several times over.
    atexit.register(gc.freeze)
    gc.set_threshold(50_000)  # and it would do so again and again while it imports
    log, handler = logging.getLogger("toolkit"), terminal.Notices()
    log.setLevel(logging.DEBUG if debug else logging.INFO)
    log.addHandler(handler)
    token = progress.display.set(terminal.draw_progress if sys.stderr.isatty() else None)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Not every console has every letter, and Windows would alter the line ends inside a cell.
        sys.stdout.reconfigure(errors="backslashreplace", newline="\n")
    try:
        try:
            application(next(iter(arguments), None))(arguments, prog_name="toolkit")
        finally:
            sys.stdout.flush()  # or a closed pipe is met only at exit, with a traceback
    except SystemExit as stop:
        if stop.code == 130:
            terminal.say("Interrupted. Run the same command again to resume.")
        raise
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except RequirementNotMet as failure:
        terminal.say(str(failure))
        sys.exit(3)
    except Exception as error:
        if debug:
            raise
        terminal.say(f"Error: {_message(error)}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    finally:
        progress.display.reset(token)
        log.removeHandler(handler)


def _message(error: Exception) -> str:
    if isinstance(error, ToolkitError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error}. Check the path, its permissions and the free disk space."
    return f"{type(error).__name__}: {error}. This is unexpected; --debug shows where it arose."
