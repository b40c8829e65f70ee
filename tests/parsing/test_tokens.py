import spacy

from toolkit.parsing import lemmas, parsers, tokens
from toolkit.readers import sources


def test_tokens_are_those_of_the_plain_pipeline():
    parser = parsers.find("en_core_web_sm")
    assert lemmas.can_remember(tokens.load(parser))
    texts = sources.read(["rte1_dev"])[0].pairs["text"].to_pylist()[:120]
    texts += [
        "I won't, she'd've said; they're gonna LEAVE 'cause it's late.",
        "He's left. He's ill.",
    ]
    stored = tokens.parse(parser, range(len(texts)), texts)
    found = zip(
        *stored.select(["form", "lemma", "pos", "tag", "dep"]).to_pydict().values(), strict=True
    )
    plain = spacy.load(parser.folder).pipe(map(tokens.plain, texts))
    expected = [(t.text, t.lemma_.lower(), t.pos_, t.tag_, t.dep_) for doc in plain for t in doc]
    assert list(found) == expected
