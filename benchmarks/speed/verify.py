"""`verify` on six claims: cold, warm, on a long source, and beside its model alone."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from benchmarks.measure import Cost, Measurement, python
from toolkit import Workspace
from toolkit.readers import sources
from toolkit.systems.neural import encoder

_WORDS = 700
_CLAIMS = 6
_ROUNDS = 7


def run(folder: Path) -> Iterator[Measurement]:
    """A source is the texts of RTE-3 pairs, and the answer some of their hypotheses."""
    Workspace().resources()
    (pairs,) = sources.read(["rte3_dev"])
    rows = list({row["text"]: row for row in pairs.rows.to_pylist()}.values())
    answer, source = _case(rows, 1)
    usual, long = (_cost(folder, *_case(rows, times)) for times in (1, 10))
    floor = median(python("-c", _LOAD_PARSER).seconds for _ in range(3))
    detail = f"{_WORDS} words, {_CLAIMS} claims; loading spaCy alone {floor:.1f} s"
    yield Measurement("cold start without a model", usual.seconds, " s", detail)
    memory = f"{long.gigabytes:.2f} GB against {usual.gigabytes:.2f} GB"
    yield Measurement(
        "memory at ten times the source", long.gigabytes / usual.gigabytes, "x", memory
    )

    workspace = Workspace(folder / "absent.duckdb")
    workspace.verify(answer, source, system="evidence")
    cases = [_case(rows[n * 30 :], 1) for n in range(1, _ROUNDS + 1)]
    warm, longer = (
        median(_seconds(workspace.verify, *case, system="evidence") for case in own)
        for own in (cases, [_case(rows[n * 30 + 15 :], 10) for n in range(1, _ROUNDS + 1)])
    )
    yield Measurement("a warm call without a model", warm, " s", "a new source each time")
    yield Measurement("at ten times the source", longer / warm, "x", f"{longer:.2f} s")
    if encoder.is_installed():
        yield _beside_the_model(workspace, (answer, source), cases)


def _beside_the_model(
    workspace: Workspace, first: tuple[str, str], cases: list[tuple[str, str]]
) -> Measurement:
    """Within each call, the seconds that the model's forward passes take are counted."""
    from torch.nn.modules import module

    workspace.verify(*first, system="neural")
    spent: list[float] = []

    def stamp(sign: int) -> Callable[..., None]:
        def hook(layer: object, *_: object) -> None:
            if type(layer).__name__.endswith("ForSequenceClassification"):
                spent.append(sign * time.perf_counter())

        return hook

    with (
        module.register_module_forward_pre_hook(stamp(-1)),
        module.register_module_forward_hook(stamp(1)),
    ):
        whole = sum(_seconds(workspace.verify, *case, system="neural") for case in cases)
    detail = f"{whole / len(cases):.1f} s a call"
    return Measurement(
        "a warm call, against its model's passes alone", whole / sum(spent), "x", detail
    )


_LOAD_PARSER = """
import spacy
from toolkit.resources import pipelines
spacy.load(pipelines.pipeline_folder(pipelines.DEFAULT))
"""


def _case(rows: list[dict[str, str]], times: int) -> tuple[str, str]:
    words = [word for row in rows for word in row["text"].split()]
    return "\n\n".join(row["hypothesis"] for row in rows[:_CLAIMS]), " ".join(
        words[: _WORDS * times]
    )


def _seconds(call: Callable[..., object], *arguments: str, **options: str) -> float:
    started = time.perf_counter()
    call(*arguments, **options)
    return time.perf_counter() - started


def _cost(folder: Path, answer: str, source: str) -> Cost:
    for name, text in (("answer.txt", answer), ("source.txt", source)):
        (folder / name).write_text(text, encoding="utf-8")
    command = ("verify", folder / "answer.txt", "--source", folder / "source.txt")
    costs = [python("-m", "toolkit", *command, "--system", "evidence") for _ in range(3)]
    return sorted(costs, key=lambda cost: cost.seconds)[1]
