"""The one label in a model's reply. Of the ways in which it names any, the clearest counts."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from toolkit.readers.labels import Labels, is_spelling, meanings
from toolkit.readers.predictions import prose
from toolkit.readers.predictions.agreement import agree
from toolkit.readers.predictions.cells import label_text
from toolkit.readers.records import Unreadable, simplified

_FIELD = (
    "answer|label|verdict|prediction|classification|judge?ment|decision|conclusion|"
    "relation(?:ship)?|result|output"
)
_THINKING = re.compile(r"(?is)\A.*</think(?:ing)?>|<think(?:ing)?>.*")
_MARKUP = re.compile(r"""[*`"“”]|(?<!\w)['_]+|['_]+(?!\w)|\\text\w*""")
_IS = r"[ \t]{0,3}(?:(?:is|would be|should be)\b[ \t]{0,3}:?(?!\s*not\b)|[:=]|- )\s*"
_FINAL = re.compile(rf"(?i)\bfinal[ _](?:{_FIELD}){_IS}|\\boxed\{{+")
_MARKED = re.compile(
    rf"(?im)\b(?:{_FIELD}){_IS}|<(?:{_FIELD})>\s*|\[\[|^#+ *(?:{_FIELD})\s*\n|^#### "
)
_BOLD = re.compile(r"\*\*([^*\n]{1,40})\*\*")
_PHRASE = re.compile(
    r"[(\[{]*([\w -]{1,60}?) ?(?:$|[^\w -]| - | (?=because|since|as ))",
    re.IGNORECASE | re.MULTILINE,
)
_ALTERNATIVE = re.compile(r"(?i)\W{0,3}(?:(?:or|and|vs)\b|[/|,])\W{0,3}")
_MENTIONS = (
    re.compile(r"(?i)(?<![!~¬\w])(?:no[nt][-_]?)?(?:entail|neutral|contradict)\w*"),
    re.compile(r"(?i)\b(?:(?:un)?support\w*|refut\w*|(?:in)?consistent|not enough info\w*)"),
)
_DOUBT_BEFORE = re.compile(
    r"(?i)(?:\b(?:not|no|neither|nor|never|cannot|nothing|without|rather than|instead of|"
    r"rules? out|unlikely|lacks?|fails? to|if|whether|might|may|could)\b|n['\u2019]t\b)"
    r"(?:(?!\b(?:but|so|therefore|thus|hence)\b)[^.,;:!?\n])*$"
)
_DOUBT_AFTER = re.compile(
    r"(?i)[^.!\n]{0,80}\?|\s?[:=-]\s*(?:no\b|false|[\d.])|"
    r" (?:\w+ (?:not|unlikely|impossible|wrong|incorrect|false|ruled out)\b|\w+n['\u2019]t|cannot)"
)
_NEXT_EXAMPLE = re.compile(
    r"(?i)\n[\W\d]{0,9}(?:premise|text|context|passage|sentence|question|q|input|example)[ \d]*:"
)
_POLAR = {"yes": True, "true": True, "no": False, "false": False}
_FEWEST_WORDS_OF_PROSE = 3  # `reverse entailment` is another label, not a sentence


class Replies:
    """Finds labels in the replies of one source. It never notes them in the source's `Labels`."""

    def __init__(self, names: Sequence[str] | None, mapped: Mapping[str, str]) -> None:
        self._labels = Labels(names, mapped)
        self._mapped = {word.casefold() for word in mapped}

    def word(self, reply: str, options: Mapping[str, str] | None = None) -> str:
        """The label's word; `options` has the one behind each letter. Raises ValueError."""
        reply = _THINKING.sub("", reply)
        if (fields := _json_object(reply)) is not None:
            reply = _stated_in(fields)
        for words in self._namings(reply, options or {}):
            if len(words) > 1:
                spelled = {word: self._spelling(word) or "" for word in words}
                meant = meanings(spelled.values())
                labels = [meant[spelled[word]] for word in words]
                if not all(agree(one, other) for one in labels for other in set(labels)):
                    several = ", ".join(dict.fromkeys(labels))
                    raise ValueError(f"the reply holds several labels: {several}")
            if words:
                return words[0]
        raise ValueError(f"the reply holds no label: {' '.join(reply.split())[:60]!r}")

    def _namings(self, reply: str, options: Mapping[str, str]) -> Iterator[list[str]]:
        """The label words of each way of naming one, the clearest way first."""
        plain = _MARKUP.sub("", reply).strip()
        # A base model gives its answer, and goes on to make up further examples.
        first = self._word(plain.partition("\n")[0].strip().strip("()[].!"), options)
        head = _NEXT_EXAMPLE.split(plain, 1)[0]
        if first or _MARKED.match(head):
            plain = head
        for marker in (_FINAL, _MARKED):
            marks = marker.finditer(plain)
            places = (mark.end() for mark in marks if ":" in mark[0] or not _is_hedged(mark))
            words = [word for place in places for word in self._phrases(plain, place, options)]
            yield [*words, first] if words and first and marker is _MARKED else words
        lines = (re.sub(r"^(?:#+|[->]) ", "", line.strip()) for line in plain.splitlines())
        yield [word for line in lines if (word := self._word(line.strip("()[].!"), options))]
        mentions, denied = next(
            filter(any, (self._mentions(p, plain) for p in _MENTIONS)), ([], [])
        )
        mentioned = [each[0] for each in mentions]
        stated = [each[0] for each in mentions if prose.affirms(each)]
        denial = denied if all(denied) and not mentioned else []
        opening = self._phrases(plain, 0, options) if not plain[:1].isdigit() else []
        if opening and (rest := plain[len(opening[0]) :])[:1] not in ("?", ":"):
            is_yes = _POLAR.get(opening[0].lower())
            is_clear = is_yes is None or len(opening) > 1 or prose.bears_out(rest, is_yes)
            if is_clear or stated or (not is_yes and "not_entailment" in denied):
                yield [*opening, *mentioned]
        bold = {simplified(phrase) for phrase in _BOLD.findall(reply)}
        in_bold = [word for word in mentioned if simplified(word) in bold]
        yield in_bold if {*in_bold} & {*stated} else []
        if len(re.findall(r"\w+", plain[:200])) >= _FEWEST_WORDS_OF_PROSE:
            yield mentioned if stated else denial

    def _phrases(self, text: str, place: int, options: Mapping[str, str]) -> list[str]:
        """The label that stands at a place, with any that is offered beside it."""
        if not (found := _PHRASE.match(text, place)):
            return []
        words = [self._word(part, options) for part in re.split(" (?:or|and) ", found[1])]
        if (link := _ALTERNATIVE.match(text, found.end(1))) and (
            other := _PHRASE.match(text, link.end())
        ):
            beside = (self._word(part, options) for part in re.split(" (?:or|and) ", other[1]))
            words += filter(None, beside)
        is_fraction = re.match(r"\.\d", text[found.end(1) : found.end(1) + 2])
        return [word for word in words if word] if all(words) and not is_fraction else []

    def _mentions(
        self, pattern: re.Pattern[str], text: str
    ) -> tuple[list[re.Match[str]], list[str]]:
        """The label words beyond doubt. For the rest, not_entailment if it is said, or ''."""
        affirmed, denied = [], []
        for found in pattern.finditer(text):
            if not (spelling := self._spelling(found[0])):
                continue
            if _DOUBT_AFTER.match(text, found.end()):
                denied.append("")
            elif _is_hedged(found):
                is_entailment = meanings([spelling])[spelling] == "entailment"
                denied.append("not_entailment" if is_entailment and prose.denies(found) else "")
            else:
                affirmed.append(found)
        return affirmed, denied

    def _word(self, phrase: str, options: Mapping[str, str]) -> str | None:
        phrase = label_text(options.get(phrase, phrase))
        # In a reply, C is an option far more often than a contradiction.
        is_letter = len(phrase) == 1 and phrase.isalpha() and phrase.casefold() not in self._mapped
        return phrase if not is_letter and is_spelling(self._spelling(phrase) or "") else None

    def _spelling(self, word: str) -> str | None:
        with suppress(ValueError, Unreadable):
            return self._labels.spelling(word)
        return None


def _before(found: re.Match[str]) -> str:
    return found.string[max(found.start() - 80, 0) : found.start()]


def _is_hedged(found: re.Match[str]) -> bool:
    """Whether the clause of these words denies or doubts them. Markup is never a clause."""
    return found[0][0].isalpha() and bool(_DOUBT_BEFORE.search(_before(found)))


def _json_object(reply: str) -> Mapping[str, object] | None:
    with suppress(ValueError, RecursionError):
        found: dict[str, object] = json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
        return found or None
    return None


def _stated_in(fields: Mapping[str, object]) -> str:
    """The fields of a JSON reply that give its answer, each marked as one."""
    pattern = re.compile(rf"(final|predicted|nli)?({_FIELD})|entail(ment|s|ed)|class")
    stated = {key: value for key, value in fields.items() if pattern.fullmatch(simplified(key))}
    if not stated:
        raise ValueError(f"the reply holds no label among {', '.join(fields)[:60]}")
    return "\n".join(
        f"{'final ' * key.lower().startswith('final')}answer: {label_text(value)}"
        for key, value in stated.items()
    )
