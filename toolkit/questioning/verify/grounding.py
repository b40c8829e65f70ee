"""Finds each claim's passages, and what the source makes of its words. SQL does the work."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import pyarrow as pa

from toolkit.building.derived.index import INDEX
from toolkit.db import working
from toolkit.db.recipes import Recipe
from toolkit.db.working import Batch
from toolkit.questioning.parses import Parses
from toolkit.questioning.retrieval import Query
from toolkit.questioning.scratch import Trial
from toolkit.questioning.splicing import spliced
from toolkit.questioning.verify import claims
from toolkit.questioning.verify.claims import Sentence
from toolkit.readers.answers import Answer, Source
from toolkit.result import Row

_DRAWN = 10
_TERMS = pa.schema({"word": pa.string(), "lemma": pa.string(), "credit": pa.float64()})
_CANDIDATES = pa.schema(
    {"claim_key": pa.int32(), "parse_id": pa.int32(), "relevance": pa.float64()}
)


@cache
def _words() -> list[Row]:
    lists = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
    return [{"list": name, "entry": entry} for name, entries in lists.items() for entry in entries]


_STEPS = (
    *("asserting_claims", "antecedents", "lead_ins"),
    *("passage_sentences", "judged_words", "claim_measures"),
)
RECIPE = Recipe(
    (
        *(f"verify/{step}" for step in _STEPS),
        *("search/claim_terms", "search/claim_triplets", "search/candidates"),
    ),
    version=2,
    resources=(_words,),
)


@dataclass
class Claim:
    """A sentence that asserts something. `hypothesis` is its text, made to stand alone.

    `passages` are lists of sentences by their width, and `words` the rows of judged_words.sql.
    """

    answer: Answer
    sentence: Sentence
    hypothesis: str
    passages: dict[int, list[Row]] = field(default_factory=dict)
    words: list[Row] = field(default_factory=list)
    measures: dict[str, float] = field(default_factory=dict)


def ground(trial: Trial, parses: Parses, answers: Sequence[Answer]) -> list[Claim]:
    """The claims of these answers, in order."""
    language = trial.parser.language
    found = [(n, s) for n, each in enumerate(answers) for s in claims.split(each.text, language)]
    if not found:
        return []
    texts = dict.fromkeys(sentence.text for _, sentence in found)
    _index(trial, parses, list(texts), list(dict.fromkeys(each.source for each in answers)))
    query = Query.of(trial, len(texts))
    given = [
        {
            "claim_key": key,
            "answer_key": number,
            "source": answers[number].source.digest,
            "parse_id": trial.numbers[sentence.text],
            "text": sentence.text,
            "is_heading": sentence.is_heading,
        }
        for key, (number, sentence) in enumerate(found)
    ]
    with working.batch(trial.db, RECIPE, {}) as batch:
        batch.put("given_claims", pa.Table.from_pylist(given))
        batch.put("checking_words", pa.Table.from_pylist(_words()))
        batch.put("stand_in_terms", pa.Table.from_pylist(query.terms, _TERMS))
        asserting = list(batch.select("verify/asserting_claims"))
        batch.put("drawn_sentences", _drawn(trial, query, asserting))
        kept = {
            row["claim_key"]: Claim(
                answers[row["answer_key"]], found[row["claim_key"]][1], row["text"]
            )
            for row in asserting
        }
        _fill(batch, kept)
    return [kept[key] for key in sorted(kept)]


def _index(trial: Trial, parses: Parses, texts: list[str], sources: Sequence[Source]) -> None:
    """Add the texts to the scratch database, and then each source as a corpus."""
    db = trial.db
    rows: list[Row] = []
    for source in sources:
        spans = [(name, each) for name, text in source.documents for each in parses.sentences(text)]
        rows += [
            {"corpus": source.digest, "document": name, "position": position, "text": text}
            for position, (name, text) in enumerate(spans, 1)
        ]
        row = (source.digest, "", source.digest, trial.parser_id)
        db.execute("insert into _store.corpora values (?, ?, ?, ?)", *row)
    trial.parse(texts + [row["text"] for row in rows])
    table = pa.Table.from_pylist([row | {"text_id": trial.numbers[row["text"]]} for row in rows])
    db.append("sentences", table.drop_columns("text"))
    trial.provide(RECIPE)
    INDEX.update(db, INDEX.recipe.fingerprint)


def _drawn(trial: Trial, query: Query, asserting: Sequence[Row]) -> pa.Table:
    """Each claim's most relevant sentences, from its own source."""
    keys: dict[str, dict[int, list[int]]] = {}
    for row in asserting:
        keys.setdefault(row["source"], {}).setdefault(row["parse_id"], []).append(row["claim_key"])
    rows = [
        row | {"claim_key": key}
        for source, own in keys.items()
        for row in query.candidates(trial.db, list(own), _DRAWN, [source])
        for key in own[row["claim"]]
    ]
    return pa.Table.from_pylist(rows, _CANDIDATES)


def _fill(batch: Batch, kept: dict[int, Claim]) -> None:
    for row in batch.select("verify/antecedents"):
        claim = kept[row["claim_key"]]
        resolved = spliced(claim.hypothesis, [row])
        claim.hypothesis = resolved[:1].upper() + resolved[1:]
    for row in batch.select("verify/lead_ins"):
        claim = kept[row["claim_key"]]
        claim.hypothesis = f"{row['lead_in']} {claim.hypothesis}"
    for row in batch.select("verify/passage_sentences"):
        kept[row["claim_key"]].passages.setdefault(row["width"], []).append(row)
    for row in batch.select("verify/judged_words"):
        kept[row["claim_key"]].words.append(row)
    for row in batch.select("verify/claim_measures"):
        kept[row.pop("claim_key")].measures.update(row)
