"""Holds what the rows of an imported run say of their pairs against the pairs themselves."""

from collections.abc import Sequence

from toolkit.building import row_content
from toolkit.building.row_keys import Pair, Way, by_sentences, normal
from toolkit.readers.predictions import Clues
from toolkit.readers.predictions.agreement import differing
from toolkit.readers.records import counted, simplified

_PROMPTS_SEARCHED = 20


def wrong_sentences(clues: Clues, way: Way) -> list[tuple[int, str, Pair]]:
    """Each row that has another sentence than its pair, with the side."""
    found = {
        row: (row, side, pair)
        for side, column in clues.sentences.items()
        for row, (sentence, pair) in enumerate(zip(column.values, way.pairs, strict=True))
        if sentence and pair and sentence != getattr(pair, side)
        if normal(sentence) != normal(getattr(pair, side))
    }
    return sorted(found.values())


def unknown_sentences(clues: Clues, way: Way | None, pairs: Sequence[Pair]) -> str:
    """Why the sentences fit neither the `way` that the ids allow, nor the pairs in any order."""
    skip = " ".join(f"--{side}-column none" for side in clues.sentences)
    remedy = f"Check --dataset. If the sentences were changed on purpose, give {skip}."
    alone = by_sentences(clues, pairs)
    if way and (way.is_firm or not any(alone.pairs) or len(clues.sentences) < 2):
        wrong = wrong_sentences(clues, way)
        row, side, pair = wrong[0]
        stated, stored = _where_they_part(clues.sentences[side].values[row], getattr(pair, side))
        if alone.fits:
            remedy = "--id-column none matches on the sentences instead."
        return (
            f"Matched {way.how}, the sentences differ in {counted(len(wrong), 'row')}: "
            f"{clues.places[row]} has the {side} {stated}, "
            f"where pair {pair.id} has {stored}. {remedy}"
        )
    fault = some("rows whose sentences are repeated, or are not those of one pair", alone.extra)
    return f"It has {fault}. {remedy}"


def _where_they_part(one: str | None, other: str) -> list[str]:
    same = next((n for n, (a, b) in enumerate(zip(one or "", other, strict=False)) if a != b), None)
    start = max((min(len(one or ""), len(other)) if same is None else same) - 30, 0)
    return [repr("..." * bool(start) + (each or "")[start : start + 70]) for each in (one, other)]


def wrong_prompts(clues: Clues, way: Way, pairs: Sequence[Pair]) -> str | None:
    """A template may reword its sentences, so a prompt is wrong only if it holds another pair's."""
    if not clues.prompt:
        return None

    def held(prompt: str, pair: Pair) -> int:
        return len(row_content.held(prompt, [simplified(pair.text), simplified(pair.hypothesis)]))

    prompts = [simplified(each or "") for each in clues.prompt.values]
    doubtful = sorted(
        (count, row, pair)
        for row, (prompt, pair) in enumerate(zip(prompts, way.pairs, strict=True))
        if prompt and pair and (count := held(prompt, pair)) < 2
    )
    texts = [simplified(pair.text) for pair in pairs] if doubtful else []
    for count, row, pair in doubtful[:_PROMPTS_SEARCHED]:
        for other, text in zip(pairs, texts, strict=True):
            if text and text in prompts[row] and held(prompts[row], other) > count:
                return (
                    f"At {clues.places[row]}, {clues.prompt.name} holds the sentences of pair "
                    f"{other.id}, not of pair {pair.id}. Name the sentences' own columns with "
                    "--text-column and --hypothesis-column, or the ids' with --id-column; "
                    "--text-column none skips this check."
                )
    return None


def wrong_golds(clues: Clues, way: Way) -> str | None:
    """The fault, if the rows have other gold labels than their pairs."""
    if not clues.gold:
        return None
    name, stated = clues.gold
    wrong = differing(stated, [pair.gold if pair else None for pair in way.pairs])
    if not wrong or not (pair := way.pairs[wrong[0]]):
        return None
    return (
        f"Its column {name!r} differs from the gold label in {counted(len(wrong), 'row')}: "
        f"{clues.places[wrong[0]]} has {stated[wrong[0]]}, where pair {pair.id} is {pair.gold}. "
        f"Check --dataset and the order of the rows. Give --label-column {name} if that is the "
        "prediction, or --gold-column none if the labels differ on purpose."
    )


def some(what: str, names: Sequence[str]) -> str:
    """A count, with its first few."""
    return f"{len(names):,} {what} ({', '.join(name[:40] for name in names[:3])})"
