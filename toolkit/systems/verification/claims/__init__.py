"""How an answer becomes claims: its sentences, which of them assert something, and what."""

from toolkit.systems.verification.claims.citations import Citation
from toolkit.systems.verification.claims.hypotheses import hypothesis_of
from toolkit.systems.verification.claims.kinds import Kind, assertion_of, is_addressed, kind_of
from toolkit.systems.verification.claims.placed import Placed
from toolkit.systems.verification.claims.refusals import framing
from toolkit.systems.verification.claims.splitting import Sentence, split, whole

__all__ = [
    "Citation",
    "Kind",
    "Placed",
    "Sentence",
    "assertion_of",
    "framing",
    "hypothesis_of",
    "is_addressed",
    "kind_of",
    "split",
    "whole",
]
