"""`neural` in each precision, against a plain float32 loop. It needs the extra."""

import json
import shutil
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from benchmarks.measure import Measurement, python
from toolkit import Workspace
from toolkit.systems.neural import encoder, speed
from toolkit.systems.neural.system import DEFAULT_MODEL

_DATASET = "rte3_dev"
_PLAIN = """
import json, sys, torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer
name, source, verdicts = sys.argv[1:]
tokenizer = AutoTokenizer.from_pretrained(name)
model = AutoModelForSequenceClassification.from_pretrained(name).float().eval()
pairs, labels = json.load(open(source)), []
for start in range(0, len(pairs), 16):
    texts, hypotheses = map(list, zip(*pairs[start : start + 16]))
    batch = tokenizer(texts, hypotheses, padding=True, truncation=True, return_tensors="pt")
    with torch.inference_mode():
        labels += [model.config.id2label[n] for n in model(**batch).logits.argmax(-1).tolist()]
json.dump(labels, open(verdicts, "w"))
"""


def run(folder: Path) -> Iterator[Measurement]:
    """Each side is a whole process, which imports torch and loads the model."""
    if not find_spec("torch"):
        print("precision: skipped, since the extra `neural` is not installed")
        return
    encoder.load(DEFAULT_MODEL, None, None)  # neither side is to pay for the download
    built = Workspace(folder / "built.duckdb")
    built.build_db(_DATASET, systems="always-true")
    source, verdicts = folder / "pairs.json", folder / "labels.json"
    pairs = built.sql("select text, hypothesis from pairs order by position")
    source.write_text(json.dumps([[pair["text"], pair["hypothesis"]] for pair in pairs]))
    plain = python("-c", _PLAIN, DEFAULT_MODEL, source, verdicts).seconds
    theirs = json.loads(verdicts.read_text())
    for precision in dict.fromkeys((speed.FLOAT32, speed.native_precision())):
        copy = Workspace(shutil.copyfile(built.path, folder / f"{precision}.duckdb"))
        command = ("score", "neural", "--precision", precision, "--db", copy.path)
        seconds = python("-m", "toolkit", *command).seconds
        ours = copy.sql("select label from predictions where system = 'neural' order by position")
        changed = sum(row["label"] != label for row, label in zip(ours, theirs, strict=True))
        detail = f"{seconds:.0f} s against {plain:.0f} s; {changed} of {len(ours)} verdicts differ"
        yield Measurement(f"{precision}, speed-up", plain / seconds, "x", detail)
