"""Generated pairs in which the text has all of the hypothesis's words, and only structure decides.

They are labelled by their templates. The rules are developed on the words of `DEVELOPMENT`; those
of `HELD_OUT` serve only to publish a figure.
"""

import random
import re
from collections.abc import Mapping

_FUNCTION_WORDS = {
    "near": "near|beside|behind|with|by|next to|in front of",
    "who": "who|that",
    "if": "If|Unless|In case|Provided that|Assuming",
    "since": "Because|Since|Although|After|Before|While|Though|When|As|Once",
}
DEVELOPMENT = {
    "people": "baker|pilot|nurse|farmer|sailor|editor|painter|soldier|teacher|clerk|dentist|guard"
    "|senator|judge|author|doctor|manager|tourist",
    "transitive": "praised|followed|called|blamed|greeted|visited|warned|hired|admired|trusted"
    "|helped|stopped|believed|avoided|advised|mentioned|supported|encouraged",
    "I": "laughed|left|smiled|complained|agreed|fell|retired|coughed|ran|danced|slept|waited",
    "fine": "tired|famous|young|careful|angry|popular",
    "place": "kitchen|garden|hospital|harbour|office|library",
    "trained": "trained|taught|hired|interviewed|paid|studied|presented|investigated",
    "ate": "ate|wrote|painted|cooked|read|won|left|fought|moved|hid",
    "thing": "fish|sign|book|prize",
    "knew": "knew|realised|remembered|regretted|noticed|forgot|learned",
    "thought": "thought|claimed|suspected|said|imagined|hoped|assumed|believed",
    "found": "knew|believed|noticed|forgot|heard|felt",
    "perhaps": "Perhaps|Presumably|Allegedly|Possibly|Maybe|Hopefully|Probably",
    "surely": "Certainly|Clearly|Naturally|Fortunately|Of course|Without a doubt|No doubt",
}
HELD_OUT = {
    "people": "plumber|singer|tailor|banker|driver|waiter|poet|chemist|priest|cook|mayor|scout",
    "transitive": "thanked|chased|invited|insulted|watched|rescued|phoned|pushed|annoyed|paid",
    "I": "sneezed|vanished|yawned|arrived|sang|objected|shouted|swam|resigned|wept",
    "fine": "happy|clever|nervous|polite|old|wealthy",
    "place": "museum|castle|theatre|village|factory",
    "trained": "examined|lectured|served|attacked|questioned|tested",
    "ate": "drank|drew|washed|cleaned|played|sketched",
    "thing": "cup|horse|flute|wall",
    "knew": "discovered|recalled|revealed|understood|saw",
    "thought": "supposed|guessed|alleged|dreamed|feared|pretended",
    "found": "saw|remembered|understood|doubted|suspected",
    "perhaps": "Supposedly|Reportedly|Conceivably|Apparently",
    "surely": "Obviously|Definitely|Undoubtedly|Sadly|In fact",
}

# Each construction: a text, then hypotheses that follow from it (+) and that do not (-).
# A, B and C are people, V and W transitive verbs, and I an intransitive one.
_TEMPLATES = """
active | A V B | -B V A
passive | A {was} V by B | +B V A | -A V B
subject's phrase | A {near} B V C | +A V C | -B V C | -C V A | -A V B
intransitive's phrase | A {near} B I | +A I | -B I
object's phrase | A V B {near} C | +A V B | -A V C | -B V C
subject relative | A {who} V B W C | +A W C | +A V B | -B W C | -B V A
intransitive's relative | A {who} V B I | +A I | +A V B | -B I
object relative | A {who} B V W C | +B V A | +A W C | -A V B | -B W C
relative on the object | A V B {who} W C | +A V B | +B W C | -A W C
object relative on the object | A V B {who} C W | +A V B | +C W B | -B W C
joined subjects | A and B V C | +A V C | +B V C | -A V B | -B V A
joined objects | A V B and C | +A V B | +A V C | -B V C | -C V B
adjective | {fine} {plural} V B | +{plural} V B
dropped object | A {ate} the {thing} | +A {ate}
clause for object | A {found} B I | -A {found} B
longer clause for object | A {found} B V C | -A {found} B
reduced relative | A {trained} in the {place} V B | +A V B | -A {trained} in the {place}
reduced relative on the object | A V B {trained} in the {place} | -B {trained} in the {place}
subject for object | {since} A {ate} B I | -A {ate} B
condition | {if} A I, B V C | -A I | -B V C
either way | whether or not A V B, C I | +C I | -A V B
reason | {since} A I, B V C | +A I | +B V C
factive | A {knew} that B V C | +B V C
non-factive | A {thought} that B V C | -B V C
conjunction | A I, and B V C | +A I | +B V C
disjunction | A I, or B V C | -A I | -B V C
sure adverb | {surely} A V B | +A V B
hedging adverb | {perhaps} A V B | -A V B
"""


def generate(
    per_template: int, vocabulary: Mapping[str, str] = DEVELOPMENT, seed: int = 0
) -> list[dict[str, str]]:
    """Pairs as `build_db` takes them, with the construction as their task."""
    chance, pairs = random.Random(seed), []
    for line in _TEMPLATES.strip().splitlines():
        task, text, *hypotheses = re.sub("[A-Z]", r"{\g<0>}", line).split(" | ")
        for hypothesis in hypotheses * per_template:
            words = _draw(chance, {**_FUNCTION_WORDS, **vocabulary})
            pairs.append(
                {
                    "task": task,
                    "text": f"{text.format_map(words).capitalize()}.",
                    "hypothesis": f"{hypothesis[1:].format_map(words).capitalize()}.",
                    "label": "entailment" if hypothesis[0] == "+" else "not_entailment",
                }
            )
    return pairs


def _draw(chance: random.Random, vocabulary: Mapping[str, str]) -> dict[str, str]:
    options = {name: words.split("|") for name, words in vocabulary.items()}
    words = {name: chance.choice(each) for name, each in options.items()}
    words |= zip("VW", chance.sample(options["transitive"], 2), strict=True)
    *people, crowd = chance.sample(options["people"], 4)
    for name, person in zip("ABC", people, strict=True):
        words[name] = f"the {person}{chance.choice(['', 's'])}"
    return {**words, "plural": f"{crowd}s", "was": "were" if words["A"][-1] == "s" else "was"}
