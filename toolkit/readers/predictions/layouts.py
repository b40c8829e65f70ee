"""What evaluation harnesses, chat APIs and the zero-shot pipeline write, known by its fields."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase

from toolkit.readers import labels
from toolkit.readers.columns import at
from toolkit.readers.predictions import classes, lm_eval, scales
from toolkit.readers.predictions.cells import SAMPLED, cell, structure
from toolkit.readers.records import Reading, Record, Unreadable, cell_text, whole_number_text

_Fields = Mapping[str, object]
_BATCH_IDS = ("custom_id", "recordId", "key")  # OpenAI's and Anthropic's, Bedrock's, Gemini's
_BATCH_RESULTS = ("response", "result", "modelOutput")


@dataclass(frozen=True)
class Layout:
    """A source's rows, with what their layout tells.

    `columns` has the path for each role, and is None where the names must show that. Of the other
    paths, only those in `unread` matter. `offered` are the labels that the model could choose from.
    """

    records: Sequence[Record]
    title: str | None = None
    columns: Mapping[str, str] | None = None
    unread: Sequence[str] = ()
    count_from: int | None = None
    scale: str | None = None
    offered: Iterable[str] = ()
    options: Callable[[_Fields], Mapping[str, str]] = field(default=lambda _: {})


def recognised(records: Sequence[Record], reading: Reading) -> Layout:
    """The layout of the rows that --only leaves."""
    first = next((record.fields for record in records if record.fields), {})
    if {"eval", "status"} <= first.keys():
        raise Unreadable("is an Inspect log without samples. Run the task with --log-samples.")
    records = _only(records, reading.only) if reading.only else records
    if {"doc_id", "filtered_resps"} <= first.keys():
        return _lm_eval(_of_one(records, "filter"), reading)
    if {"id", "epoch", "output", "target"} <= first.keys():
        return _inspect(_of_one(records, "epoch"))
    if chat := next(filter(None, (_chat(record.fields) for record in records[:SAMPLED])), None):
        return Layout(records, "chat replies", chat)
    if isinstance(structure(first.get("labels")), list | tuple) and "scores" in first:
        return Layout([_zero_shot(record) for record in records], "zero-shot classification")
    return Layout(records)


def _chat(fields: _Fields) -> dict[str, str] | None:
    """The columns of a batch's result, or of an API's response that was saved as it came."""
    ids = next(({"id": name} for name in _BATCH_IDS if name in fields), {})
    wrapped = [name for name in _BATCH_RESULTS if isinstance(fields.get(name), Mapping)]
    if ids and wrapped:
        return ids | {"label": wrapped[0]}
    if fields.get("object") == "response" or fields.get("type") == "message":
        return ids | {"label": "output" if "output" in fields else "content"}
    for path in ("choices.0.message", "choices.0.finish_reason", "candidates.0.content"):
        if at(fields, path):
            return ids | {"label": path.partition(".")[0]}
    return None


def _only(records: Sequence[Record], condition: str) -> Sequence[Record]:
    path, _, wanted = condition.partition("=")
    kept = [each for each in records if each.problem or _value(each, path) == wanted]
    if not any(record.fields for record in kept):
        there = ", ".join(_values(records, path)[:10]) or "no such field"
        raise Unreadable(f"has no row whose {path} is {wanted!r}; it has {there}. Mend --only.")
    return kept


def _of_one(records: Sequence[Record], name: str) -> Sequence[Record]:
    if len(values := _values(records, name)) > 1:
        choices = " or ".join(f"--only {name}={value}" for value in values[:5])
        raise Unreadable(f"has a reply for each {name}, and each is a run. Give {choices}.")
    return records


def _value(record: Record, path: str) -> str:
    return whole_number_text(cell(record.fields, path))


def _values(records: Sequence[Record], path: str) -> list[str]:
    return list(filter(None, dict.fromkeys(_value(record, path) for record in records)))


def _zero_shot(record: Record) -> Record:
    """Each score goes with the name beside it, since the pipeline sorts both anew in every row."""
    fields = dict(record.fields)
    ranking = {name: fields.pop(name, None) for name in ("labels", "scores")}
    match classes.entries(ranking):
        case [(name, score)] if name.lower() == "entailment":
            fields["p_entailment"] = score
        case [(name, score)] if not labels.is_spelling(name) and not name.isdigit():
            fields |= {"hypothesis": name, "p_entailment": score}
        case _:
            fields["scores"] = ranking
    return record._replace(fields=fields) if record.fields else record


def _inspect(records: Sequence[Record]) -> Layout:
    def options(fields: _Fields) -> dict[str, str]:
        choices = fields.get("choices")
        texts = map(cell_text, choices) if isinstance(choices, list) else ()
        return dict(zip(ascii_uppercase, texts, strict=False))

    def spelled_out(record: Record) -> Record:
        gold = record.fields.get("target")
        gold = gold[0] if isinstance(gold, list) and len(gold) == 1 else gold
        gold = options(record.fields).get(cell_text(gold), gold)
        return record._replace(fields={**record.fields, "target": gold})

    records = [spelled_out(record) if record.fields else record for record in records]
    offered = {text for record in records for text in options(record.fields).values()}
    columns = {"id": "id", "label": "output", "gold": "target"}
    unread = ["input", *_paths(records, "metadata")]
    offered = offered or set(_values(records, "target"))
    return Layout(records, "an Inspect log", columns, unread, offered=offered, options=options)


def _lm_eval(records: Sequence[Record], reading: Reading) -> Layout:
    title = "lm-evaluation-harness samples"
    columns, unread = {"id": "doc_id", "gold": "target"}, ["arguments", *_paths(records, "doc")]
    if any(lm_eval.likelihoods(record.fields) for record in records):
        records, columns["classes"] = lm_eval.by_choice(records, reading), "filtered_resps"
        return Layout(records, title, columns, unread, count_from=0, scale=scales.LOGITS)
    columns |= {"label": "filtered_resps", "rationale": "resps"}
    return Layout(records, title, columns, unread, count_from=0, offered=_values(records, "target"))


def _paths(records: Sequence[Record], holder: str) -> list[str]:
    """The fields of the dataset's own row, which a harness keeps under one of its fields."""
    held = next((record.fields.get(holder) for record in records if record.fields), None)
    return [f"{holder}.{name}" for name in held] if isinstance(held, Mapping) else []
