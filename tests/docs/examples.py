"""Reads a page's examples: its fenced blocks, with the marks that stand before each.

A mark is an HTML comment on a line of its own, so a rendered page does not show it.

    <!-- file: NAME -->              the block is that file's content
    <!-- given: NAME... -->          the reader has these files of `given/`; `entailment.duckdb`
                                     is the database that `toolkit build-db` makes
    <!-- clone: FOLDER... -->        the reader has these folders of the repository
    <!-- public: PATH... -->         the reader has these files of TOOLKIT_TEST_DATA
    <!-- neural -->                  the block needs torch
    <!-- skip: REASON -->            the block cannot run in a test
    <!-- skip `START`: REASON -->    nor can the commands in it that begin so
"""

import re
import subprocess
from dataclasses import dataclass

from markdown_it import MarkdownIt

_MARK = re.compile(r"<!-- (?:(file|given|clone|public|skip|skip `[^`]+`): (\S.*)|(neural)) -->\n?")


@dataclass(frozen=True)
class Example:
    line: int
    language: str
    code: str
    marks: dict[str, str]

    def skips(self, command: str) -> bool:
        starts = [name.split("`")[1] for name in self.marks if "`" in name]
        return command.startswith(tuple(starts))


def examples(markdown: str) -> list[Example]:
    found, marks = [], {}
    for token in MarkdownIt().parse(markdown):
        if token.type == "html_block" and token.content.startswith("<!--"):
            mark = _MARK.fullmatch(token.content)
            assert mark, f"{token.content.strip()} is no mark: see tests/docs/examples.py"
            marks[mark[1] or mark[3]] = mark[2] or ""
        elif token.type == "fence":
            found.append(Example(token.map[0] + 1, token.info, token.content, marks))
            marks = {}
        else:
            assert not marks, f"The marks {marks} must stand right before a fenced block"
    return found


def commands(example: Example) -> list[tuple[str, str]]:
    """Each command of an `sh` or `console` block, with the output that is shown for it."""
    prompt = "$ " if example.language == "console" else ""
    found, lines = [], example.code.splitlines(keepends=True)
    while lines:
        assert lines[0].startswith(prompt), f"{lines[0]!r} follows no command"
        command, shown = lines.pop(0).removeprefix(prompt), ""
        while lines and not _is_whole(command):
            command += lines.pop(0)
        while lines and not lines[0].startswith(prompt):
            shown += lines.pop(0)
        found.append((command.strip(), shown))
    return found


def _is_whole(command: str) -> bool:
    complaint = subprocess.run(["bash", "-n"], input=command, text=True, capture_output=True).stderr
    return not complaint and not command.endswith("\\\n")
