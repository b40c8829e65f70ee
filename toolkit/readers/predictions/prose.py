"""Whether a sentence plainly gives the label that it mentions.

There is no end to the ways of denying something, so they are not listed. A clause counts only if
all its words are among the few with which a verdict is given.
"""

import re

_PLAIN_WORDS = (
    "the a an this it its there here these they both two given provided i we my our "
    "premise text passage document context evidence source hypothesis claim statement statements "
    "sentence sentences summary pair first second 1 2 answer label verdict relation relationship "
    "classification conclusion prediction result case example one category type them which "
    "is are s be does do can must should would d have seems appears to of by from with between and "
    "as in for towards regard respect each other think believe say conclude choose pick go "
    "classify classified labeled labelled described considered means makes making indicates "
    "indicating follow follows inferred implies imply implied true correct right best most likely "
    "appropriate final clear clearly direct directly logical logically necessarily fully indeed "
    "definitely strongly actually simply overall well then also therefore thus hence"
)
_PLAIN = frozenset(_PLAIN_WORDS.split())
_SENTENCE_END = re.compile(r"[.!?\n]")
_CLAUSE_START = re.compile(
    r"[,;\u2013\u2014]|:(?!\s*$)| - |\b[a-e1-4]\)|"
    r"(?<!not )(?<!n't )\b(?:so|but|therefore|thus|hence)\b"
)
_CLAUSE_END = re.compile(
    r"[.!?\n,;:(\u2013\u2014]| - |\b(?:because|since|as|given|rather than|instead of)\b"
)
_SUPPOSING = re.compile(
    r"\b(?:if|unless|suppos\w+|assum\w+)\b(?!.*(?:;|\b(?:so|but|therefore|thus|hence)\b))"
)
_ASSERTING = re.compile(r"\b(think|believe|say|conclude|means|indicates|clear) that\b")
_NOT = r"(?:\bnot|\bno|n['\u2019]t)"
_DENIAL = re.compile(rf"{_NOT} (?:an? |logically |necessarily |directly |fully )?$")
_NEGATION = re.compile(rf"(?:{_NOT}|(?<=\bcan)not)\b")
_CITING = re.compile(
    r"\b(?:only |explicitly )?(?:say|state|mention|specify|specifie|provide|confirm)s?\b.*"
)
_CLAIM = re.compile(r"\b(?:hypothesis|claim|statements?|summary|premise|evidence|answer|verdict)\b")
_REACH = 200


def affirms(mention: re.Match[str]) -> bool:
    """Whether a mention's clause says that it holds, and nothing else."""
    return _is_verdict(mention, _lead(mention))


def denies(mention: re.Match[str]) -> bool:
    """Whether a mention's clause says that it does not hold, and nothing else."""
    lead, count = _DENIAL.subn("", _lead(mention))
    return bool(count) and _is_verdict(mention, lead)


def bears_out(rest: str, is_yes: bool) -> bool:
    """Whether the words after an opening yes or no show it to be about entailment."""
    rest = _SENTENCE_END.split(rest[:_REACH].lower())[0].strip(" ,;-\u2013\u2014")
    clause = _CLAUSE_END.split(rest)[0]
    is_negative = bool(_NEGATION.search(clause)) or " only " in clause
    clause = _NEGATION.sub("", _CITING.sub("", clause))
    return not clause.strip() or (is_negative != is_yes and _is_plain(clause))


def _lead(mention: re.Match[str]) -> str:
    """The clause up to a mention, or the whole sentence if that only supposes it."""
    before = mention.string[max(mention.start() - _REACH, 0) : mention.start()].lower()
    sentence = _SENTENCE_END.split(before)[-1]
    return sentence if _SUPPOSING.search(sentence) else _CLAUSE_START.split(sentence)[-1]


def _is_verdict(mention: re.Match[str], lead: str) -> bool:
    word = mention[0].lower()
    tail = _CLAUSE_END.split(mention.string[mention.end() :][:_REACH].lower())[0]
    if word.startswith("not enough"):
        return _is_plain(lead)
    # A request or a model may be unsupported too.
    is_everyday = "support" in word or "consistent" in word
    clause = f"{lead} {tail}"
    return _is_plain(clause) and (not is_everyday or bool(_CLAIM.search(clause)))


def _is_plain(clause: str) -> bool:
    return _PLAIN.issuperset(re.findall(r"\w+", _ASSERTING.sub(r"\1", clause)))
