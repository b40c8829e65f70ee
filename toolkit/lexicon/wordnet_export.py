"""Walks WordNet with NLTK, which is slow enough to be done once per cache."""

import math
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nltk
import pyarrow as pa
from nltk.corpus.reader import WordNetCorpusReader, WordNetICCorpusReader

from toolkit import progress
from toolkit.errors import ToolkitError
from toolkit.lexicon.stems import stems_of
from toolkit.resources import nltk_data

_SYNSETS = 117_659
_POS_DIGIT = {"n": 1, "v": 2, "a": 3, "s": 3, "r": 4}
# Our name for a relation, and NLTK's. Inverses are left out.
_SYNSET_RELATIONS = {
    "hypernym": "hypernyms",
    "instance_of": "instance_hypernyms",
    "part_of": "part_holonyms",
    "member_of": "member_holonyms",
    "substance_of": "substance_holonyms",
    "entails": "entailments",
    "causes": "causes",
    "similar": "similar_tos",
    "attribute": "attributes",
    "verb_group": "verb_groups",
    "see_also": "also_sees",
    "topic": "topic_domains",
    "region": "region_domains",
    "usage": "usage_domains",
}
_WORD_RELATIONS = {
    "antonym": "antonyms",
    "derivation": "derivationally_related_forms",
    "pertains_to": "pertainyms",
    "see_also": "also_sees",
}


class _Reader(WordNetCorpusReader):  # type: ignore[misc]
    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the mapping between WordNet versions, which only other languages need."""


def tables() -> dict[str, pa.Table]:
    """The rows of `synsets`, `senses` and `pointers`."""
    wordnet, counts = _open()
    synsets, words = [], set()
    pointers: set[tuple[object, ...]] = set()
    with progress.stage("Indexing WordNet", _SYNSETS, "synsets") as advance:
        for synset in wordnet.all_eng_synsets():
            synsets.append(_synset_row(synset, counts))
            pointers.update(_pointers(synset))
            words |= {(name.lower(), _pos(synset)) for name in synset.lemma_names()}
            advance(1)
    senses = [
        (lemma, pos, rank, synset_id)
        for lemma, pos in words
        for rank, synset_id in enumerate(
            dict.fromkeys(_id(sense.synset()) for sense in wordnet.lemmas(lemma, pos)), 1
        )
    ]
    return {
        "synsets": _table(synsets, "synset_id name pos category gloss examples information"),
        "senses": _table(senses, "lemma pos rank synset_id"),
        "pointers": _table(list(pointers), "relation synset_id lemma target_id target_lemma"),
    }


def frequencies(documents: list[str]) -> pa.Table:
    """The rows of `frequencies`: each stem's inverse document frequency."""
    counts = Counter(stem for document in documents for stem in set(stems_of(document)))
    return _table([(stem, math.log(len(documents) / n)) for stem, n in counts.items()], "stem idf")


def _open() -> tuple[Any, dict[str, dict[int, float]]]:
    folder, counts_folder = nltk_data.corpus("wordnet"), nltk_data.corpus("wordnet_ic")
    if (data_folder := str(folder.parents[1])) not in nltk.data.path:
        nltk.data.path.append(data_folder)  # NLTK reads nothing outside this list
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        wordnet = _Reader(str(folder), None)
    _require_version(wordnet.get_version(), folder)
    # Add-one counts: in the plain ones, over half of the synsets have none.
    counts_file = nltk_data.CORPORA["wordnet_ic"]
    return wordnet, WordNetICCorpusReader(str(counts_folder), [counts_file]).ic(counts_file)


def _require_version(version: str, folder: Path) -> None:
    if version != "3.0":
        raise ToolkitError(
            f"{folder} holds WordNet {version}, and the toolkit needs 3.0. Delete that folder, and "
            "take the installed copy off NLTK_DATA, so that the right one is fetched."
        )


def _synset_row(synset: Any, counts: dict[str, dict[int, float]]) -> tuple[object, ...]:
    pos = _pos(synset)
    count = counts.get(pos, {}).get(synset.offset())
    # NLTK keeps the total of a part of speech at offset 0.
    information = max(0.0, -math.log(count / counts[pos][0])) if count else None
    examples = "\n".join(synset.examples()) or None
    return (
        _id(synset),
        synset.name(),
        pos,
        synset.lexname(),
        synset.definition(),
        examples,
        information,
    )


def _pointers(synset: Any) -> Iterator[tuple[object, ...]]:
    for relation, method in _SYNSET_RELATIONS.items():
        for target in getattr(synset, method)():
            yield relation, _id(synset), None, _id(target), None
    for word in synset.lemmas():
        for relation, method in _WORD_RELATIONS.items():
            for target in getattr(word, method)():
                target_id = _id(target.synset())
                yield relation, _id(synset), word.name().lower(), target_id, target.name().lower()


def _pos(synset: Any) -> str:
    return "a" if synset.pos() == "s" else str(synset.pos())


def _id(synset: Any) -> int:
    return _POS_DIGIT[synset.pos()] * 100_000_000 + int(synset.offset())


def _table(rows: list[Any], columns: str) -> pa.Table:
    names = columns.split()
    table = pa.table([list(column) for column in zip(*rows, strict=True)], names=names)
    return table.sort_by([(name, "ascending") for name in names])
