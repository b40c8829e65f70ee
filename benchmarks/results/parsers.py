"""What the larger English pipelines add to `evidence`, and what they cost."""

import time
from collections.abc import Iterator

from benchmarks import constructions
from benchmarks.results import needs
from benchmarks.results.tables import paragraph, sample, share, table
from toolkit import Workspace

TITLE = "Larger parsers"
_PARSERS = ("en_core_web_sm", "en_core_web_md", "en_core_web_trf")
_STEP, _PER_TEMPLATE = 2, 5
_CORRECT = "select correct from predictions where system = 'evidence' and dataset = $dataset"


def section(workspace: Workspace) -> Iterator[str]:
    needs.packages("torch", "spacy_curated_transformers")
    news = sample("rte3_dev", _STEP)
    generated = constructions.generate(_PER_TEMPLATE, constructions.HELD_OUT)
    yield paragraph(
        f"`evidence` on one in {_STEP} pairs of `rte3_dev` ({len(news)}), and on {len(generated)} "
        "generated constructions. The shipped weights are held. They were trained on these RTE "
        "pairs as `en_core_web_sm` parses them, and the rules were developed on its parses. So "
        "every accuracy here is too high, and that of `en_core_web_sm` most of all. "
        "The cost is the processor time to build a "
        "database of the RTE pairs in one process, before scoring; the first row also pays for "
        "importing spaCy. Needs torch and `spacy-curated-transformers<1`."
    )
    rows = []
    for parser in _PARSERS:
        own = Workspace(workspace.path.with_name(f"{parser}.duckdb"))
        started = time.process_time()
        own.build_db(news, name="rte3_dev", parser=parser, jobs=1, systems="always-true")
        seconds = time.process_time() - started
        row = {"parser": f"`{parser}`"}
        for name, pairs in (("rte3_dev", news), ("constructions", generated)):
            own.build_db(pairs, name=name, parser=parser, jobs=1, systems="evidence")
            decisions = own.sql(_CORRECT, {"dataset": name})
            row[f"accuracy, {name}"] = share([each["correct"] for each in decisions])
        rows.append({**row, "cost": f"{seconds:.0f} s"})
    yield table(rows)
