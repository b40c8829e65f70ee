"""What evaluation harnesses, chat APIs and the zero-shot pipeline write, known by its fields."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase

from toolkit.readers import labels
from toolkit.readers.columns import at
from toolkit.readers.predictions import classes, scales
from toolkit.readers.predictions.agreement import agree
from toolkit.readers.predictions.cells import is_number, number, structure
from toolkit.readers.predictions.words import labels_of
from toolkit.readers.records import Reading, Record, Unreadable, cell_text, whole_number_text

_Fields = Mapping[str, object]


@dataclass(frozen=True)
class Layout:
    """A source's rows, with what their layout tells.

    `columns` has the path for each role, and is None where the names must show that. Sentences are
    then sought under the field `holder`. `offered` are the labels that the model could choose from.
    """

    records: Sequence[Record]
    title: str | None = None
    columns: Mapping[str, str] | None = None
    holder: str | None = None
    count_from: int | None = None
    order: Sequence[str] | None = None
    scale: str | None = None
    offered: Iterable[str] = ()
    options: Callable[[_Fields], Mapping[str, str]] = field(default=lambda _: {})


def recognised(records: Sequence[Record], reading: Reading) -> Layout:
    """The layout of the rows that --only leaves."""
    first = next((record.fields for record in records if record.fields), {})
    if {"eval", "status"} <= first.keys():
        records = _inspect_samples(first)
        first = records[0].fields
    records = _only(records, reading.only) if reading.only else records
    if {"doc_id", "filtered_resps"} <= first.keys():
        return _lm_eval(_of_one(records, "filter"), reading)
    if {"id", "epoch", "output", "target"} <= first.keys():
        return _inspect(_of_one(records, "epoch"))
    if "custom_id" in first and (reply := min({"response", "result"} & first.keys(), default="")):
        is_wrapped = any(isinstance(record.fields.get(reply), Mapping) for record in records)
        if is_wrapped:
            return Layout(records, "a batch of chat replies", {"id": "custom_id", "label": reply})
    if first.get("object") in ("chat.completion", "response") or first.get("type") == "message":
        reply = next((key for key in ("choices", "output") if key in first), "content")
        return Layout(records, "chat replies", {"label": reply})
    if isinstance(structure(first.get("labels")), list | tuple) and "scores" in first:
        return Layout([_zero_shot(record) for record in records], "zero-shot classification")
    return Layout(records)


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
        raise Unreadable(f"has an answer for each {name}, and each is a run. Give {choices}.")
    return records


def _value(record: Record, path: str) -> str:
    return whole_number_text(record.fields.get(path, at(record.fields, path)))


def _values(records: Sequence[Record], path: str) -> list[str]:
    return list(filter(None, dict.fromkeys(_value(record, path) for record in records)))


def _zero_shot(record: Record) -> Record:
    """Each score goes with the name beside it, since the pipeline sorts both anew in every row."""
    if not record.fields:
        return record
    fields = dict(record.fields)
    ranking = {name: fields.pop(name, None) for name in ("labels", "scores")}
    match classes.entries(ranking):
        case [(name, score)] if not labels.is_spelling(name) and not name.isdigit():
            fields |= {"hypothesis": name, "p_entailment": score}
        case [(name, score)] if name.lower() == "entailment":
            fields["p_entailment"] = score
        case _:
            fields["scores"] = ranking
    return record._replace(fields=fields)


def _inspect_samples(log: _Fields) -> list[Record]:
    samples = log.get("samples")
    if not isinstance(samples, list) or not samples or not all(type(s) is dict for s in samples):
        raise Unreadable("is an Inspect log without samples. Run the task with --log-samples.")
    return [Record(place, sample) for place, sample in enumerate(samples, 1)]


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
    return Layout(
        records,
        "an Inspect log",
        {"id": "id", "label": "output", "gold": "target", "prompt": "input"},
        holder="metadata",
        offered=offered or _values(records, "target"),
        options=options,
    )


def _lm_eval(records: Sequence[Record], reading: Reading) -> Layout:
    columns = {"id": "doc_id", "label": "filtered_resps", "gold": "target", "prompt": "arguments"}
    sound = [record.fields for record in records if record.fields]
    title = "lm-evaluation-harness samples"
    if not (scores := classes.entries(sound[0].get("filtered_resps"))):
        offered = _values(records, "target")
        return Layout(records, title, columns | {"rationale": "resps"}, "doc", 0, offered=offered)
    order = _order(_choices(sound, len(scores)), reading)

    def spelled_out(record: Record) -> Record:
        gold = _value(record, "target")  # of several choices, an integer is the right one's place
        if order and gold.isdecimal() and int(gold) < len(order):
            return record._replace(fields={**record.fields, "target": order[int(gold)]})
        return record

    return Layout([*map(spelled_out, records)], title, columns, "doc", 0, order, scales.LOGITS)


def _choices(samples: Sequence[_Fields], count: int) -> list[object]:
    """The text of each choice: from the requests, or else from samples that were scored right."""
    first = samples[0]
    choices = [
        at(first, f"arguments.gen_args_{place}.arg_1") or at(first, f"arguments.{place}.1")
        for place in range(count)
    ]
    for sample in samples if not any(choices) else ():
        scores = [score for _, score in classes.entries(sample.get("filtered_resps"))]
        if sample.get("acc") == 1 and len(scores) == count and not is_number(sample.get("target")):
            try:
                choices[scores.index(max(scores, key=number))] = sample.get("target")
            except ValueError:
                continue
    return choices


def _order(choices: Sequence[object], reading: Reading) -> Sequence[str] | None:
    """The labels of the choices. Those that the file names must be those of --labels."""
    named = [x if x in labels.LABELS else None for x in labels_of(choices, reading, replies=False)]
    if not reading.labels:
        return [label for label in named if label] if all(named) else None
    if not all(agree(a, b) for a, b in zip(named, reading.labels, strict=False) if a):
        raise Unreadable(
            f"has the choices {', '.join(cell_text(each) or '?' for each in choices)} in that "
            f"order, but --labels is {','.join(reading.labels)}. Mend --labels, or say what the "
            "choices mean with --label-map."
        )
    return reading.labels
