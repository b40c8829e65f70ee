"""Generated pairs in which the text has all of the hypothesis's words, and only structure decides.

They are development data for the structural rules, labelled by their templates.
"""

import random

_PEOPLE = "baker|pilot|nurse|farmer|sailor|editor|painter|soldier|teacher|clerk|dentist|coach"
_TRANSITIVE = "praised|followed|called|blamed|greeted|visited|warned|hired|admired|trusted"
_INTRANSITIVE = "laughed|left|smiled|complained|agreed|fell|retired|coughed"
_FILLERS = {
    "near": "near|beside|behind|with",
    "who": "who|that",
    "fine": "tired|famous|young|careful",
    "place": "kitchen|garden|hospital|harbour",
    "trained": "trained|taught|hired|interviewed",
    "ate": "ate|wrote|painted|cooked",
    "knew": "knew|realised|remembered|regretted|noticed",
    "thought": "thought|claimed|suspected|said|imagined",
    "found": "knew|believed|noticed|forgot",
    "if": "If|Unless|In case",
    "since": "Because|Since|Although|After|Before|While",
    "perhaps": "Perhaps|Presumably|Allegedly|Possibly",
    "surely": "Certainly|Clearly|Naturally|Fortunately",
}

# Each construction: the text, the hypothesis, and whether it follows.
TEMPLATES = {
    "swap": ("The {a} {v} the {b}", "The {b} {v} the {a}", False),
    "passive": ("The {a} was {v} by the {b}", "The {b} {v} the {a}", True),
    "passive swap": ("The {a} was {v} by the {b}", "The {a} {v} the {b}", False),
    "around a phrase": ("The {a} {near} the {b} {v} the {c}", "The {a} {v} the {c}", True),
    "from a phrase": ("The {a} {near} the {b} {v} the {c}", "The {b} {v} the {c}", False),
    "object's phrase": ("The {a} {v} the {b} {near} the {c}", "The {a} {v} the {b}", True),
    "in a relative": ("The {a} {who} the {b} {v} {w} the {c}", "The {b} {v} the {a}", True),
    "swap in a relative": ("The {a} {who} the {b} {v} {w} the {c}", "The {a} {v} the {b}", False),
    "around a relative": ("The {a} {who} {v} the {b} {w} the {c}", "The {a} {w} the {c}", True),
    "around an object relative": (
        "The {a} {who} the {b} {v} {w} the {c}",
        "The {a} {w} the {c}",
        True,
    ),
    "from a relative": ("The {a} {who} {v} the {b} {i}", "The {b} {i}", False),
    "object's relative": ("The {a} {v} the {b} {who} {i}", "The {a} {v} the {b}", True),
    "second subject": ("The {a} and the {b} {v} the {c}", "The {b} {v} the {c}", True),
    "second object": ("The {a} {v} the {b} and the {c}", "The {a} {v} the {c}", True),
    "between conjuncts": ("The {a} and the {b} {v} the {c}", "The {a} {v} the {b}", False),
    "adjective": ("{fine} {a}s {v} the {b}", "{a}s {v} the {b}", True),
    "dropped object": ("The {a} {ate} the {thing}", "The {a} {ate}", True),
    "clause for object": ("The {a} {found} the {b} {i}", "The {a} {found} the {b}", False),
    "reduced relative": (
        "The {a} {trained} in the {place} {i}",
        "The {a} {trained} in the {place}",
        False,
    ),
    "subject for object": ("{since} the {a} {ate} the {b} {i}", "The {a} {ate} the {b}", False),
    "condition": ("{if} the {a} {i}, the {b} {v} the {c}", "The {a} {i}", False),
    "consequence": ("{if} the {a} {i}, the {b} {v} the {c}", "The {b} {v} the {c}", False),
    "reason": ("{since} the {a} {i}, the {b} {v} the {c}", "The {a} {i}", True),
    "main clause": ("{since} the {a} {i}, the {b} {v} the {c}", "The {b} {v} the {c}", True),
    "factive": ("The {a} {knew} that the {b} {v} the {c}", "The {b} {v} the {c}", True),
    "non-factive": ("The {a} {thought} that the {b} {v} the {c}", "The {b} {v} the {c}", False),
    "conjunction": ("The {a} {i}, and the {b} {v} the {c}", "The {b} {v} the {c}", True),
    "disjunction": ("The {a} {i}, or the {b} {v} the {c}", "The {b} {v} the {c}", False),
    "sure adverb": ("{surely} the {a} {v} the {b}", "The {a} {v} the {b}", True),
    "hedging adverb": ("{perhaps} the {a} {v} the {b}", "The {a} {v} the {b}", False),
}


def generate(per_template: int, seed: int = 0) -> list[dict[str, str]]:
    """Pairs as `build_db` takes them, with the construction as their task."""
    chance, pairs = random.Random(seed), []
    for task, (text, hypothesis, follows) in TEMPLATES.items():
        for _ in range(per_template):
            words = {name: chance.choice(options.split("|")) for name, options in _FILLERS.items()}
            words |= zip("abc", chance.sample(_PEOPLE.split("|"), 3), strict=True)
            words |= zip("vw", chance.sample(_TRANSITIVE.split("|"), 2), strict=True)
            words |= {
                "i": chance.choice(_INTRANSITIVE.split("|")),
                "thing": chance.choice(["fish", "sign"]),
            }
            pairs.append(
                {
                    "task": task,
                    "text": f"{text.format_map(words).capitalize()}.",
                    "hypothesis": f"{hypothesis.format_map(words).capitalize()}.",
                    "label": "entailment" if follows else "not_entailment",
                }
            )
    return pairs
