"""`search`: draws candidates from a database with SQL, and has a system judge the best of them.

The database is only read. Claims are parsed, and candidates judged, in a scratch one in memory.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from toolkit import progress
from toolkit.analysis.explanation import Explanation
from toolkit.building.additions import Additions
from toolkit.building.scratch import Scratch, Trial
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError, unknown
from toolkit.parsing import sentences
from toolkit.parsing.parsers import Parser
from toolkit.readers import corpus, documents
from toolkit.result import Result, Row
from toolkit.systems import runs
from toolkit.systems.odds import sigmoid
from toolkit.systems.registry import Definition

_FEWEST_CANDIDATES = 10
_CLAIMS_PER_QUERY = 25
_CLAIMS_PER_ROUND = 200
# How much a hit's relevance counts beside the system's opinion of it.
_RELEVANCE_WEIGHT = 0.5
# A line that stops short of a sentence's end, before one that starts with a word in lower case.
_CONTINUED_LINE = re.compile(r"[^.!?\s][ \t\r]*\n[ \t]*[a-zß-ÿ]+\b")


@dataclass(frozen=True)
class Search:
    """A search of `collections`, or else of all, in `db`, which `parser` parsed."""

    db: Database
    scratch: Scratch
    collections: Sequence[str]
    parser: Parser
    system: Definition
    added: Additions
    top: int

    def hits(self, claims: Sequence[str]) -> list[Row]:
        """Each claim's best texts, the best first. Of several, one with none gets a bare row."""
        if self.top < 1:
            raise UsageError("--top must be at least 1.")
        try:
            claims = list(dict.fromkeys(corpus.sentence("hypothesis", claim) for claim in claims))
        except ValueError as problem:
            raise UsageError(f"Cannot search: {problem}. Give a sentence.") from None
        runs.require_applies([self.system], [self.parser.language])
        rows: list[Row] = []
        with progress.stage("Searching", len(claims), "claims") as advance:
            for start in range(0, len(claims), _CLAIMS_PER_ROUND):
                some = claims[start : start + _CLAIMS_PER_ROUND]
                with self.scratch.trial(self.parser, self.added, len(some) * self._drawn) as trial:
                    rows += self._ranked(trial, some, self._candidates(trial, some))
                advance(len(some))
        return rows

    @property
    def _drawn(self) -> int:
        return max(_FEWEST_CANDIDATES, 2 * self.top)

    def _candidates(self, trial: Trial, claims: list[str]) -> list[Row]:
        """Rows of candidates.sql, whose `claim` counts from 1, with their texts and sources."""
        trial.parse(claims)
        terms = list(trial.db.select("search/claim_terms", language=self.parser.language))
        triplets = list(trial.db.select("search/claim_triplets"))
        found: list[Row] = []
        # A join skips stored rows by its keys only while they are fewer than this.
        self.db.execute("set dynamic_or_filter_threshold = 1000")
        with self.db.variables(collections=list(self.collections) or None):
            for first in range(1, len(claims) + 1, _CLAIMS_PER_QUERY):
                group = range(first, first + _CLAIMS_PER_QUERY)
                found += self.db.select(
                    "search/candidates",
                    terms=[row for row in terms if row["claim"] in group] or None,
                    triplets=[row for row in triplets if row["claim"] in group] or None,
                    top=self._drawn,
                )
            parse_ids = sorted({row["parse_id"] for row in found}) or None
            sources = {
                row["parse_id"]: row
                for row in self.db.select("search/sources", parse_ids=parse_ids)
            }
        return [row | sources[row["parse_id"]] for row in found]

    def _judged(self, trial: Trial, claims: list[str], candidates: list[Row]) -> list[Explanation]:
        if not candidates:
            return []
        parse_ids = {row["text"]: row["parse_id"] for row in candidates}
        tokens = self.db.select("search/tokens", parse_ids=list(parse_ids.values()))
        trial.adopt(parse_ids, tokens.to_arrow())
        pairs = [(row["text"], claims[row["claim"] - 1]) for row in candidates]
        return trial.decide(self.system, pairs)

    def _ranked(self, trial: Trial, claims: list[str], candidates: list[Row]) -> Iterator[Row]:
        hits: dict[int, list[Row]] = {number: [] for number in range(1, len(claims) + 1)}
        for row, decision in zip(candidates, self._judged(trial, claims, candidates), strict=True):
            hits[row["claim"]].append(_hit(row, decision, self.system.kind))
        for number, claim in enumerate(claims, 1):
            best = sorted(hits[number], key=lambda hit: -hit["score"])[: self.top]
            for rank, hit in enumerate(best, 1):
                yield {"hypothesis": claim, "rank": rank, **hit}
            if not best and len(claims) > 1:
                yield dict.fromkeys(COLUMNS) | {"hypothesis": claim}


COLUMNS = (
    *("hypothesis", "rank", "score", "label", "text"),
    *("source", "document", "start_offset", "end_offset"),
    *("occurrences", "system_score", "lemma_score", "containment", "evidence"),
)


def parser_of(db: Database, names: Sequence[str]) -> Row:
    """The one parser that the named corpora and datasets share, or else all."""
    held = {row["name"]: row for row in db.select("search/collections")}
    if not held:
        raise ToolkitError(
            "There is nothing to search. Load documents with `build-db --corpus PATH`."
        )
    for name in names:
        if name not in held:
            raise unknown("corpus or dataset", name, held)
    chosen = list(names or held)
    if len({held[name]["parser"] for name in chosen}) > 1:
        raise ToolkitError(
            f"{', '.join(chosen)} have different parsers. Choose among them with --in."
        )
    return held[chosen[0]]


def claims_in(file: Path, language: str) -> list[str]:
    """The sentences of a text file. Where no line is wrapped, each line is at least one."""
    text = documents.text_of(file)
    if not (_CONTINUED_LINE.search(text) and re.search(r"[.!?](?:\s|$)", text)):
        text = text.replace("\n", "\n\n")
    claims = [text[start:end] for start, end in sentences.spans(text, language)]
    if not claims:
        raise ToolkitError(f"{file} holds no sentence. Give --file a text with the claims.")
    return claims


def as_result(hits: Sequence[Row]) -> Result:
    """Hits as a table, which has its columns even if there are none."""
    return Result(pa.table({name: [hit[name] for hit in hits] for name in COLUMNS}))


def _hit(candidate: Row, decision: Explanation, kind: str) -> Row:
    # Every other system's score lies between 0 and 1 already.
    opinion = sigmoid(decision.score) if kind == "evidence" else decision.score
    score = (1 - _RELEVANCE_WEIGHT) * opinion + _RELEVANCE_WEIGHT * candidate["relevance"]
    evidence = {name: rows for name, rows in decision.evidence.items() if rows}
    return {
        **{name: candidate.get(name) for name in COLUMNS[2:]},
        **{"score": round(score, 6), "label": decision.label, "system_score": decision.score},
        "evidence": evidence or None,
    }
