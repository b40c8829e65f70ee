"""The recipes of docs/verify.md. `make test-recipes` installs the packages that two of them need."""

import subprocess
import sys
from importlib.util import find_spec

import pytest

from tests.docs.examples import examples
from tests.test_docs import DOCS, read

QUESTION, SOURCES = "What does the ticket cost?", ["The ticket costs $40."]
ANSWERS = [("The ticket costs $40.", True), ("The ticket costs $45.", False)]


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def recipe(file):
    (code,) = (x.code for x in examples(read(DOCS / "verify.md")) if x.marks.get("file") == file)
    return code


def defined(file, name):
    names = {"__name__": "recipe"}
    exec(recipe(file), names)
    return names[name]


def test_the_pytest_recipe_fails_a_false_answer_with_the_reason(tmp_path):
    cases = [(QUESTION, SOURCES, answer) for answer, _ in ANSWERS]
    lines = recipe("test_assistant.py").splitlines()
    code = [f"CASES = {cases!r}" if line.startswith("CASES") else line for line in lines]
    (tmp_path / "test_assistant.py").write_text("\n".join(code))
    done = subprocess.run([sys.executable, "-m", "pytest"], capture_output=True, text=True)
    assert "1 failed, 1 passed" in done.stdout
    assert "the source says $40, not $45" in done.stdout


@pytest.mark.skipif(not find_spec("ragas"), reason="needs ragas")
@pytest.mark.parametrize(("answer", "is_true"), ANSWERS)
def test_the_ragas_metric(answer, is_true):
    metric = defined("ragas_metric.py", "supported")
    result = metric.score(user_input=QUESTION, response=answer, retrieved_contexts=SOURCES)
    assert result.value == is_true
    assert ("not $45" in result.reason) != is_true


@pytest.mark.skipif(not find_spec("deepeval"), reason="needs deepeval")
@pytest.mark.parametrize(("answer", "is_true"), ANSWERS)
def test_the_deepeval_metric(answer, is_true):
    import deepeval.test_case

    case = deepeval.test_case.LLMTestCase(
        input=QUESTION, actual_output=answer, retrieval_context=SOURCES
    )
    metric = defined("deepeval_metric.py", "Supported")()
    if is_true:
        deepeval.assert_test(case, [metric])
    else:
        with pytest.raises(AssertionError, match=r"not \$45"):
            deepeval.assert_test(case, [metric])
