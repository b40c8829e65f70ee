"""The one label in a model's reply. Of the ways in which it states any, the clearest counts.

A label that is only mentioned in prose never counts, since there is no end to the ways of denying
one. A mention can only speak against the label that a reply seems to state.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from toolkit.readers.labels import Labels, is_spelling, meanings
from toolkit.readers.predictions.agreement import agree
from toolkit.readers.predictions.cells import label_text
from toolkit.readers.records import Unreadable, simplified

_FIELD = (
    "answer|label|verdict|prediction|classification|judge?ment|decision|conclusion|"
    "relation(?:ship)?|result|output"
)
_JSON_FIELD = re.compile(rf"(final|predicted|nli)?({_FIELD})|entail(ment|s|ed)|class")
_THINKING = re.compile(r"(?is)\A.*</think(?:ing)?>|<think(?:ing)?>.*")
_MARKUP = re.compile(r"""[*`"“”]|(?<!\w)['_]+|['_]+(?!\w)|\\text\w*""")
_IS = r"[ \t]{0,3}(?:(?:is|would be|should be)\b[ \t]{0,3}:?(?!\s*not\b)|[:=]|- )\s*"
_FINAL = re.compile(rf"(?i)\bfinal[ _](?:{_FIELD}){_IS}|\\boxed\{{+")
_MARKED = re.compile(
    rf"(?im)\b(?:{_FIELD}){_IS}|<(?:{_FIELD})>\s*|\[\[|^#+ *(?:{_FIELD})\s*\n|^#### "
)
_BOLD = re.compile(
    r"(?i)\b(?:is|as|so|therefore|thus):?,? (?:an? )?\*\*([^*\n]{1,40}?)\.?\*\*(?!\?)"
)
_PHRASE = re.compile(r"(?im)[(\[{]*([\w -]{1,60}?) ?(?:$|[^\w -]| - | (?=because|since|as ))")
_OPTION = re.compile(r"\(?[A-D][).] (?=\w\w)")  # as in `B) neutral`
_ALTERNATIVE = re.compile(r"(?i)\W{0,3}(?:(?:or|and|vs)\b|[/|,])\W{0,3}")
# A whole sentence that is a verdict and nothing else, up to any reason that it gives.
_SENTENCE = re.compile(
    r"(?im)(?:^|[.!?] )(?:(?:(yes|no)|so|therefore|thus),? )?"
    r"(?:(?:it|this|the pair|the hypothesis) is (not )?(?:an? )?|"
    r"the (?:premise|text|hypothesis(?= contradict)) (does not |doesn't )?)"
    r"((?:entail|neutral|contradict)\w*)(?: (?:by )?the (?:premise|text|hypothesis))?"
    r"(?=[.!]|$|,? because|,? since)"
)
_OPENING_ENDS = re.compile(r"(?im)[)\].!]| *$| [-(\u2013\u2014]|,? (?:because|since)|, as ")
_MENTION = re.compile(r"(?i)\b(?:no[nt][-_]?|un)?(?:entail|neutral|contradict|refut|supported)\w*")
_DOUBT = re.compile(
    r"(?i)(?:\b(?:not|no|neither|nor|never|cannot|nothing|without|rather than|instead of|"
    r"unlikely|doubt|if|whether|might|may|could)\b|n['\u2019]t\b)"
    r"(?:(?!\b(?:but|so|therefore|thus|hence)\b)[^.,;:!?\n])*$|\bif\b(?:(?!\bso\b)[^.;:!?\n])*$"
)
_NEXT_EXAMPLE = re.compile(
    r"(?i)\n[\W\d]{0,9}(?:premise|text|context|passage|sentence|question|q|input|example)[ \d]*:"
)


class Replies:
    """Finds labels in the replies of one source. It never notes them in the source's `Labels`."""

    def __init__(self, names: Sequence[str] | None, mapped: Mapping[str, str]) -> None:
        self._labels = Labels(names, mapped)
        self._mapped = {word.casefold() for word in mapped}

    def word(self, reply: str, options: Mapping[str, str] | None = None) -> str:
        """The label's word; `options` has the one behind each letter. Raises ValueError."""
        reply = _THINKING.sub("", reply)
        words = next(filter(None, self._statements(_from_json(reply) or reply, options or {})), [])
        if not words:
            raise ValueError(f"the reply states no label: {' '.join(reply.split())[:60]!r}")
        meant = meanings([self._spelling(word) for word in words])
        labels = dict.fromkeys(meant[self._spelling(word)] for word in words)
        if not all(agree(one, other) for one in labels for other in labels):
            raise ValueError(f"the reply holds several labels: {', '.join(labels)}")
        return words[0]

    def _statements(self, reply: str, options: Mapping[str, str]) -> Iterator[list[str]]:
        """The label words of each way of stating one, the clearest way first."""
        plain = _MARKUP.sub("", reply).strip()
        first = self._words([plain.partition("\n")[0]], options)
        # A base model gives its verdict, and goes on to make up further examples.
        head = _NEXT_EXAMPLE.split(plain, 1)[0]
        plain = head if first or _MARKED.match(head) else plain
        for marker, beside in ((_FINAL, []), (_MARKED, first)):
            ends = [x.end() for x in marker.finditer(plain) if ":" in x[0] or not _is_doubted(x)]
            words = [word for end in ends for word in self._phrase(plain, end, options)]
            yield words and words + beside
        yield self._words(re.sub(r"(?m)^ *(?:#+|[->]) ", "", plain).splitlines(), options)
        stated = []
        for polar, is_not, does_not, word in _SENTENCE.findall(plain):
            if not (is_not or does_not) or word.lower().startswith("entail"):
                stated += self._words([polar, "not_entailment" if is_not or does_not else word], {})
        stated.sort(key="not_entailment".__eq__)  # a three-way label says more
        opening = _PHRASE.match(plain)
        if opening and not plain[0].isdigit() and _OPENING_ENDS.match(plain, opening.end(1)):
            stated = self._phrase(plain, 0, options) + stated
        bold = self._words([x[1] for x in _BOLD.finditer(reply) if not _is_doubted(x)], options)
        yield bold and bold + stated
        mentions = [each[0] for each in _MENTION.finditer(plain) if not _is_doubted(each)]
        yield stated and stated + self._words(mentions, {})

    def _phrase(self, text: str, place: int, options: Mapping[str, str]) -> list[str]:
        """The label that stands at a place, with any that is offered beside it."""
        found = _PHRASE.match(text, place)
        if not found or re.match(r"\.\d", text[found.end(1) : found.end(1) + 2]):
            return []
        parts = re.split(" (?:or|and) ", found[1])
        if len(words := self._words(parts, options)) < len(parts):
            letter = _OPTION.match(text, place)
            return self._phrase(text, letter.end(), options) if letter else []
        link = _ALTERNATIVE.match(text, found.end(1))
        other = link and _PHRASE.match(text, link.end())
        return words + self._words(re.split(" (?:or|and) ", other[1]) if other else [], options)

    def _words(self, phrases: Sequence[str], options: Mapping[str, str]) -> list[str]:
        """The phrases that are labels. In a reply, C is far more often an option than a label."""
        bare = (each.strip().strip("()[].!") for each in phrases)
        return [
            word
            for word in (label_text(options.get(each, each)) for each in bare)
            if len(word) > 1 or not word.isalpha() or word.casefold() in self._mapped
            if is_spelling(self._spelling(word))
        ]

    def _spelling(self, word: str) -> str:
        with suppress(ValueError, Unreadable):
            return self._labels.spelling(word) or ""
        return ""


def _is_doubted(found: re.Match[str]) -> bool:
    """Whether the clause of these words denies or doubts them. Markup is never a clause."""
    before = found.string[max(found.start() - 80, 0) : found.start()]
    return found[0][0].isalpha() and bool(_DOUBT.search(before))


def _from_json(reply: str) -> str | None:
    """The fields that give the verdict, each marked as one, if the reply holds a JSON object."""
    try:
        fields = json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except (ValueError, RecursionError):
        return None
    stated = {key: value for key, value in fields.items() if _JSON_FIELD.fullmatch(simplified(key))}
    if fields and not stated:
        raise ValueError(f"the reply states no label among {', '.join(fields)[:60]}")
    return "\n".join(
        f"{'final ' * key.lower().startswith('final')}verdict: {label_text(value)}"
        for key, value in stated.items()
    )
