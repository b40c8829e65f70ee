"""What `verify` returns for one answer."""

import json
from typing import Any

import pyarrow as pa

from toolkit.result import Result, Row

_OFFSETS = {"start_offset": pa.int32(), "end_offset": pa.int32()}
_SPAN = pa.struct(_OFFSETS | dict.fromkeys(("words", "kind", "reason"), pa.string()))
# The columns of the view `claims`.
_CLAIMS = pa.schema(
    dict.fromkeys(("system", "dataset", "answer_id"), pa.string())
    | _OFFSETS
    | {"claim": pa.string(), "label": pa.string(), "score": pa.float64(), "passage": pa.string()}
    | {"documents": pa.list_(pa.string()), "hypothesis": pa.string(), "spans": pa.list_(_SPAN)}
    | dict.fromkeys(("measures", "reason", "quotes"), pa.string())
)


class Verified(Result):
    """An answer's claims, as rows of the view `claims`, with the verdict on the whole answer.

    `faithful` says whether every claim is supported, `score` is that of the weakest claim, and
    `reason` is one line for people. `passed_over` has the parts that were not checked.
    """

    def __init__(
        self, system: str, name: str, text: str, claims: list[Row], passed: list[Row], decision: Row
    ) -> None:
        def with_words(part: Row) -> Row:
            return part | {"words": text[part["start_offset"] : part["end_offset"]]}

        rows = [
            row
            | {"system": system, "dataset": name, "answer_id": name}
            | {"claim": with_words(row)["words"], "spans": [*map(with_words, row["spans"])]}
            | {"passage": " ".join(each["text"] for each in quotes) or None}
            | {"documents": [*dict.fromkeys(n for each in quotes for n in each["documents"])]}
            for row in claims
            for quotes in [json.loads(row["quotes"])]
        ]
        super().__init__(pa.Table.from_pylist(rows, _CLAIMS))
        self.system = system
        self.faithful: bool = decision["label"] == "entailment"
        self.score: float = decision["score"] or 0.0
        self.reason: str = decision["rationale"]
        self.passed_over = [*map(with_words, passed)]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, which `json.dumps` takes."""
        whole = {name: getattr(self, name) for name in ("system", "faithful", "score", "reason")}
        return whole | {"claims": list(self), "passed_over": self.passed_over}
