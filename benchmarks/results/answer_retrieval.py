"""How often a claim's passage misses support that the model finds elsewhere in the sources."""

import random
from collections.abc import Sequence
from statistics import fmean

from toolkit import Workspace
from toolkit.result import Row

_WORDS, _STEP = 200, 150  # of a stretch
_SAMPLE = 60
# Claims of long sources whose truth is known, each with whether the model accepts its passage.
_CLAIMS = """
    select c.hypothesis, a.gold = 'entailment' as is_true, any_value(k.sources) as sources,
        bool_or(v.label = 'entailment') as is_found
    from claims as c
    join claim_verdicts as v using (system, dataset, answer_id, start_offset)
    join checked_answers as k using (system, dataset, answer_id)
    join answers as a using (dataset, answer_id)
    where system = 'neural' and dataset in $sets and (a.gold = 'entailment' or k.claims = 1)
        and length(array_to_string(k.sources, ' ')) > 2600
    group by dataset, answer_id, start_offset, c.hypothesis, a.gold
    order by dataset, answer_id, start_offset
"""
_ACCEPTED = """
    select distinct split_part(pair_id, '-', 1) from predictions
    where system = 'neural' and dataset = $name and label = 'entailment'
"""


def gains(workspace: Workspace, sets: Sequence[str]) -> tuple[float, float]:
    """The shares of true and of false claims that only a reading of the whole source accepts."""
    claims = list(workspace.sql(_CLAIMS, {"sets": list(sets)}))
    true, false = ([x for x in claims if x["is_true"] == side] for side in (True, False))
    return _gain(workspace, true, "missed_true"), _gain(workspace, false, "missed_false")


def _gain(workspace: Workspace, claims: list[Row], name: str) -> float:
    missed = [each for each in claims if not each["is_found"]]
    sample = random.Random(0).sample(missed, min(len(missed), _SAMPLE))
    pairs = [
        {"id": f"{n}-{at}", "text": " ".join(words[at : at + _WORDS])}
        | {"hypothesis": claim["hypothesis"]}
        for n, claim in enumerate(sample)
        for words in [" ".join(claim["sources"]).split()]
        for at in range(0, len(words) - _WORDS + _STEP, _STEP)
    ]
    workspace.build_db(pairs, name=name, systems="neural", replace=True)
    found = len(workspace.sql(_ACCEPTED, {"name": name})) / len(sample)
    return found * fmean(not each["is_found"] for each in claims)
