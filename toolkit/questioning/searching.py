"""`search`: draws candidates from a database with SQL, and has a system judge the best of them.

The database is only read. Claims are parsed, and candidates judged, in a scratch one in memory.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from toolkit import progress
from toolkit.analysis.explanation import Explanation, explain_run
from toolkit.db.gateway import Database
from toolkit.errors import ToolkitError, UsageError, unknown
from toolkit.parsing import sentences
from toolkit.parsing.parsers import Parser
from toolkit.questioning import judging, retrieval
from toolkit.questioning.asking import Asker
from toolkit.questioning.scratch import Scratch, Trial
from toolkit.readers import documents
from toolkit.readers.pairs import sentence
from toolkit.readers.records import Reading
from toolkit.result import Result, Row
from toolkit.systems import registry
from toolkit.systems.definitions import JUDGES
from toolkit.systems.function.loading import Given
from toolkit.systems.odds import sigmoid
from toolkit.systems.settings import Settings

_HAS_DOCUMENT = """
    select count(*) from _store.sentences
    where document = $1 and (len($2::varchar[]) = 0 or list_contains($2, corpus))
"""
_FEWEST_CANDIDATES = 10
_CLAIMS_PER_ROUND = 200
_LONGEST_CLAIMS = 1_000_000  # characters in a file
# How much a hit's relevance counts beside the system's opinion of it.
_RELEVANCE_WEIGHT = 0.5


class Scope(NamedTuple):
    """The corpora and datasets to search, and the documents among theirs. None named means all."""

    collections: Sequence[str]
    documents: Sequence[str]


@dataclass(frozen=True)
class Search:
    """A search of texts in `db`, which the asker's parser parsed."""

    db: Database
    scope: Scope
    asker: Asker
    top: int

    def hits(self, claims: Sequence[str]) -> list[Row]:
        """Each claim's best texts, the best first. Of several, one with none gets a bare row."""
        if self.top < 1:
            raise UsageError("--top must be at least 1.")
        try:
            claims = list(dict.fromkeys(sentence("hypothesis", claim) for claim in claims))
        except ValueError as problem:
            raise UsageError(f"Cannot search: {problem}. Give a sentence.") from None
        rows: list[Row] = []
        with progress.stage("Searching", len(claims), "claims") as advance:
            for start in range(0, len(claims), _CLAIMS_PER_ROUND):
                some = claims[start : start + _CLAIMS_PER_ROUND]
                with self.asker.scratch.trial(self.asker.parser, self.asker.added) as trial:
                    rows += self._ranked(trial, some, self._candidates(trial, some))
                advance(len(some))
        return rows

    @property
    def _drawn(self) -> int:
        return max(_FEWEST_CANDIDATES, 2 * self.top)

    def _candidates(self, trial: Trial, claims: list[str]) -> list[Row]:
        """Rows of candidates.sql, whose `claim` counts from 1, with their texts and sources."""
        trial.parse(claims)
        trial.provide(retrieval.RECIPE)
        # A join skips stored rows by its keys only while they are fewer than this.
        self.db.execute("set dynamic_or_filter_threshold = 1000")
        numbers = range(1, len(claims) + 1)
        found = retrieval.Query.of(trial, len(claims)).candidates(
            self.db, numbers, self._drawn, *self.scope
        )
        parse_ids = sorted({row["parse_id"] for row in found}) or None
        places = self.db.select(
            "search/sources",
            parse_ids=parse_ids,
            collections=list(self.scope.collections) or None,
            documents=list(self.scope.documents) or None,
        )
        sources = {row["parse_id"]: row for row in places}
        return [row | sources[row["parse_id"]] for row in found]

    def _judged(self, trial: Trial, claims: list[str], candidates: list[Row]) -> list[Explanation]:
        if not candidates:
            return []
        parse_ids = {row["text"]: row["parse_id"] for row in candidates}
        tokens = self.db.select("search/tokens", parse_ids=list(parse_ids.values()))
        trial.adopt(parse_ids, tokens.to_arrow())
        pairs = [
            {"text": row["text"], "hypothesis": claims[row["claim"] - 1]}
            | {"pair": f"a text of {row['source']}"}
            for row in candidates
        ]
        known = self.asker.verdicts(pairs)
        return explain_run(trial.db, *trial.decide(self.asker.systems, pairs, known))

    def _ranked(self, trial: Trial, claims: list[str], candidates: list[Row]) -> Iterator[Row]:
        is_log_odds = self.asker.system.system.traits.is_log_odds
        hits: dict[int, list[Row]] = {number: [] for number in range(1, len(claims) + 1)}
        for row, decision in zip(candidates, self._judged(trial, claims, candidates), strict=True):
            hits[row["claim"]].append(_hit(row, decision, is_log_odds))
        for number, claim in enumerate(claims, 1):
            best = sorted(hits[number], key=lambda hit: -hit["score"])[: self.top]
            for rank, hit in enumerate(best, 1):
                yield {"hypothesis": claim, "rank": rank, **hit}
            if not best and len(claims) > 1:
                yield dict.fromkeys(COLUMNS) | {"hypothesis": claim}


def prepare(
    db: Database,
    scratch: Scratch,
    find_parser: Callable[[str], Parser],
    scope: Scope,
    named: Sequence[Given],
    settings: Settings,
    top: int,
) -> Search:
    """A search with the parser of the stored texts, and by default the best judge for them."""
    collections = scope.collections or _without_rewrites(db)
    stored = _parser_of(db, collections)
    parser = find_parser(stored["parser_source"])
    if parser.signature != stored["parser"]:
        raise ToolkitError(
            f"The texts were parsed by {stored['parser']}, and the parser is now "
            f"{parser.signature}. Run their `toolkit build-db` again."
        )
    for document in scope.documents:
        if not db.value(_HAS_DOCUMENT, document, list(collections)):
            raise ToolkitError(
                f"No corpus that is searched has a document {document!r}. "
                "The view `sentences` lists them."
            )
    able = [name for name in JUDGES if registry.find(None, name).applies(parser.language)]
    asker = judging.asker(db, scratch, parser, named, settings, "candidates", able[:1])
    return Search(db, Scope(collections, scope.documents), asker, top)


COLUMNS = (
    *("hypothesis", "rank", "score", "label", "text"),
    *("source", "document", "start_offset", "end_offset"),
    *("occurrences", "system_score", "lemma_score", "containment", "evidence"),
)


def _without_rewrites(db: Database) -> list[str]:
    """What to search by default, if not everything: nobody has asserted what `probe` wrote."""
    made = [name for (name,) in db.execute("from _store.rewrite_sets")]
    held = db.select("search/collections") if made else []
    return [row["name"] for row in held if row["name"] not in made]


def _parser_of(db: Database, names: Sequence[str]) -> Row:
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
    text = documents.text_of(file, Reading(has_options=False), _LONGEST_CLAIMS)
    claims = [text[start:end] for start, end in sentences.spans_of_lines(text, language)]
    if not claims:
        raise ToolkitError(f"{file} holds no sentence. Give --file a text with the claims.")
    return claims


def as_result(hits: Sequence[Row]) -> Result:
    """Hits as a table, which has its columns even if there are none."""
    return Result(pa.table({name: [hit[name] for hit in hits] for name in COLUMNS}))


def _hit(candidate: Row, decision: Explanation, is_log_odds: bool) -> Row:
    opinion = decision.score or 0.0
    opinion = sigmoid(opinion) if is_log_odds else opinion
    score = (1 - _RELEVANCE_WEIGHT) * opinion + _RELEVANCE_WEIGHT * candidate["relevance"]
    evidence = {name: rows for name, rows in decision.evidence.items() if rows}
    evidence |= {"rationale": [{"rationale": decision.rationale}]} if decision.rationale else {}
    return {
        **{name: candidate.get(name) for name in COLUMNS[2:]},
        **{"score": round(score, 6), "label": decision.label, "system_score": decision.score},
        "evidence": evidence or None,
    }
