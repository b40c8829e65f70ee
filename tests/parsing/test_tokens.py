import pytest
import spacy

from toolkit.parsing import offsets, parsers, tokens, transitions
from toolkit.readers import sources


def head_of(token):
    return None if token.head == token else token.head.i + 1


@pytest.mark.slow
def test_tokens_are_those_of_the_plain_pipeline():
    parser = parsers.find("en_core_web_sm")
    assert tokens.load(parser).pipe_names == transitions._STOCK
    texts = sources.read(["rte1_dev"])[0].rows["text"].to_pylist()[:120]
    texts += [
        "I won't, she'd've said; they're gonna LEAVE 'cause it's late.",
        "He's left. He's ill.",
    ]
    stored = tokens.parse(parser, range(len(texts)), texts)
    columns = ["form", "lemma", "pos", "tag", "dep", "head", "entity"]
    found = zip(*stored.select(columns).to_pydict().values(), strict=True)
    expected = [
        (*(t.text, t.lemma_.lower(), t.pos_, t.tag_, t.dep_), head_of(t), t.ent_type_ or None)
        for doc in spacy.load(parser.folder).pipe(map(offsets.plain, texts))
        for t in doc
    ]
    assert list(found) == expected


@pytest.mark.slow
def test_a_pipeline_that_has_met_many_words_is_loaded_afresh(monkeypatch):
    parser = parsers.find("en_core_web_sm")
    before, worn = tokens.parse(parser, [1], ["Zorps quux."]), tokens.load(parser)
    monkeypatch.setattr(tokens, "_MOST_WORDS", len(worn.vocab) - 1)
    assert tokens.parse(parser, [1], ["Zorps quux."]) == before
    assert tokens.load(parser) is not worn
