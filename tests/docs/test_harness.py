"""The harness runs what a page says, and fails on a page that is wrong."""

import os
import shutil

import pytest

from tests.docs.harness import follow
from toolkit import Workspace

COUNT = """$ toolkit sql "select 'few' as word, 7 as n, 'x' as more union all select 'many', 90, 'y'"\n"""


def block(language, code, *marks):
    return "".join(f"<!-- {mark} -->\n" for mark in marks) + f"```{language}\n{code}\n```\n\n"


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("one") / "entailment.duckdb")
    workspace.build_db([{"text": "Rain falls.", "hypothesis": "It rains."}], systems="dep")
    return workspace.path


@pytest.fixture
def read(tmp_path, database):
    shutil.copy(database, tmp_path)

    def run(*blocks, **how):
        page = tmp_path / "page.md"
        page.write_text("# A page\n\n" + "".join(blocks))
        follow(page, tmp_path, **how)

    return run


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (block("sh", "toolkit eval --no-such-option"), "page.md:3: .* exits with 2"),
        (block("sh", "toolkit info\ntoolkit sql 'from nowhere'"), "nowhere"),
        (block("sh", "toolkit sql 'from nowhere' | cat"), "nowhere"),
        (block("sh", 'toolkit sql "select $word" --param word=unquoted'), "exits with"),
        (block("sh", "echo 'never closed"), "exits with 2"),
        (block("sh", "pip install .\nfalse", "skip `pip`: installs"), "`false` exits"),
        (block("python", "assert 1 > 2, 'not so'"), "not so"),
        (block("sql", "-- A comment.\nselect absent from pairs"), "absent"),
        (block("console", COUNT + "few 9"), "shows .'few 9'"),
        (block("console", COUNT + "many 90\nfew 7"), "shows .'few 7'"),
        (block("console", COUNT + "7 few"), "shows .'7 few'"),
        (block("console", "$ echo Error: none\nError: none"), "exits with 0"),
        (block("console", "toolkit info"), "follows no command"),
        (block("bash", "true"), "'bash' cannot run"),
        (block("sh", "true", "given: absent.csv"), "absent.csv"),
        (block("sh", "false", "skip"), "is no mark"),
        ("<!-- skip: too early -->\n\nProse.\n\n" + block("sh", "false"), "right before"),
    ],
)
def test_a_wrong_example_fails(read, wrong, message):
    with pytest.raises(AssertionError, match=message):
        read(wrong)


def test_shown_output_may_leave_out_lines_and_columns(read):
    read(block("console", COUNT + "word  n\n----  --\nmany  90\n..."))


def test_a_shown_error_is_expected(read):
    read(block("console", "$ toolkit sql 'from nowhere'\nError:"))


def test_blocks_share_a_folder_and_python_blocks_their_names(read, tmp_path):
    read(
        block("python", "WORD = 'one'", "file: shown_module.py"),
        block("python", "from shown_module import WORD"),
        block("python", "open('words', 'w').write(WORD)"),
        block("sh", "cat >> words <<'END'\n two\nEND\necho \\\n  three >> words"),
    )
    assert (tmp_path / "words").read_text() == "one two\nthree\n"


def test_a_mark_holds_for_one_block(read, tmp_path):
    read(block("sh", "touch skipped", "skip: a reason"), block("sh", "touch ran"))
    assert [(tmp_path / name).exists() for name in ("skipped", "ran")] == [False, True]


@pytest.mark.parametrize("asked", [False, True])
def test_a_block_for_torch_runs_only_when_asked(read, tmp_path, asked):
    read(block("sh", "touch ran", "neural"), neural=asked)
    assert (tmp_path / "ran").exists() == asked


def test_the_environment_reaches_every_example_and_no_further(read, tmp_path):
    (tmp_path / "entailment.duckdb").rename(tmp_path / "other.duckdb")
    read(
        block("sh", 'toolkit info\ntest "$TOOLKIT_DB" = other.duckdb'),
        block("python", "import os\nos.environ['TOOLKIT_DB']"),
        environment={"TOOLKIT_DB": "other.duckdb"},
    )
    assert "TOOLKIT_DB" not in os.environ
