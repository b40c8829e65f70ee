"""The label in a model's reply."""

import random

import pytest

from tests.importing.given import NOT, C, E, N
from toolkit.errors import ToolkitError

FILLER = ["The premise is about a horse.", "No date is given.", "It is true that he rode.", "Hm."]


def label_of(read, reply, **options):
    return read([{"output": reply}], **options)[0].label


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ("Answer: neutral", N),
        ("**Answer:** _Contradiction_.", C),
        ("**Label**: `not_entailment`", NOT),
        ("Answer: not entailment", NOT),
        ("It could be entailment or contradiction.\n\nThe answer is neutral.", N),
        ("Answer: entailment\nWait, that is wrong.\nFinal answer: neutral", N),
        ("<think>Answer: entailment? Or contradiction.</think>\nNeutral", N),
        ("At first this looks like entailment.\n\n### Answer\n\ncontradiction", C),
        ("One may think of entailment, and contradiction is near.\n\nneutral", N),
        ("neutral\n\nEntailment would need more, and so would contradiction.", N),
        ("Entailment needs more, so the pair is **neutral**.", N),
        (r"Entailment is near. $\boxed{\text{neutral}}$", N),
        ("Think of contradiction first. <answer>entailment</answer>", E),
        ('```json\n{"reason": "The answer is entailment, one may say", "label": "neutral"}\n```', N),
        ('{"entailment": false}', NOT),
        ("{'label': 'contradiction', 'why': 'entailment is out'}", C),
        ("The premise entails the hypothesis.", E),
        ("The premise doesn't entail the hypothesis.", NOT),
        ("The hypothesis is not entailed by the premise.", NOT),
        ("No date is given. Therefore, the text does not entail the hypothesis, since he may lie.", NOT),
        ("Yes, the premise entails the hypothesis.", E),
        ("It is not entailment. It is neutral.", N),
        ("Yes, because crows are birds.", E),
        ("No, the hypothesis contradicts the premise.", NOT),
        ("Neutral. There is no contradiction.", N),
        ("Answer: B) neutral", N),
        ("Answer: Neutral, since nothing is said of pay", N),
        (" Neither.\n", N),
        ("neutral\n\nPremise: A hen sits.\nHypothesis: A hen flies.\nAnswer: contradiction", N),
        ("Answer: neutral\nQ: Does a hen fly?\nFinal answer: no", N),
        ("Based on the premise, the hypothesis is best described as **neutral**.", N),
        ("Premise: ... Choose entailment, neutral or contradiction.\nAnswer: contradiction", C),
    ],
)  # fmt: skip
def test_one_label_is_read(read, reply, label):
    assert label_of(read, reply) == label


@pytest.mark.parametrize(
    "reply",
    [
        "I cannot help with that.",
        "No idea, sorry.",
        "If he was paid, it is **entailment**.",
        "Neutral as a label would be wrong.",
        "Entailment, in this case, does not hold.",
        "We could perhaps conclude that the text entails the hypothesis.",
        "The hypothesis entails the premise.",
        "Yes, the premise does not entail the hypothesis.",
        "I doubt that it is **entailment**.",
        "Neutral? Hard to say.",
        "This is not a contradiction.",
        "It neither entails nor contradicts it.",
        "I cannot tell whether this is entailment.",
        "It is either entailment or neutral.",
        "Answer: entailment or neutral",
        "Answer: neutral/contradiction",
        "Answer: entailment\nAnswer: contradiction",
        "Answer: no contradiction",
        "Entailment. Or rather, a contradiction.",
        "- entailment\n- neutral",
        "Yes, it is a contradiction.",
        "Entailment: no",
        "Answer: C",
        "I cannot say if the conclusion is true.",
        "Your answer is correct.",
        "<think>So it is entailment, and",
        '{"premise": "it is neutral ground"}',
        "reverse entailment",
        "¬entailment",
        "It is untrue that the passage entails the claim.",
        "Only a fool would say **entailment** here.",
        "We have too little to conclude entailment.",
        "It is not so clear that the text entails the hypothesis.",
        "If he was paid, the premise entails the hypothesis.",
        "I doubt that the text does not entail the hypothesis.",
        "Yes, the two statements clash.",
        "No, the hypothesis does not contradict the premise.",
        "Error: region not supported",
        "Sorry, this is not supported.",
        "neutral\nA hen sits. A hen flies.\nAnswer: contradiction",
    ],
)
def test_no_label_or_several_is_a_bad_row(read, reply):
    with pytest.raises(ToolkitError, match="1 bad row among 1"):
        label_of(read, reply)


def test_a_letter_among_options_is_no_label(read):
    rows = [{"output": each} for each in ("A", "C", "(C)", "neutral")]
    assert [each.label for each in read(rows, skip_bad=True)] == [None, None, None, N]
    assert [each.label for each in read(rows[:2], label_map="A=n,C=e")] == [N, E]
    assert [each.label for each in read([{"output": each} for each in "ENC"])] == [E, N, C]


def test_other_words_and_integers(read):
    assert label_of(read, "A dog is an animal.\nAnswer: B", label_map="A=e,B=c") == C
    assert label_of(read, "1. It rode.\n2. It bred.\nLabel: 0", labels=[N, E, C]) == N


def test_a_reply_is_kept_and_a_bad_one_is_unanswered(read, caplog):
    rows = [{"output": each} for each in ("So: yes.\nAnswer: yes", "Sorry \ud83d", None, "no")]
    with pytest.raises(ToolkitError, match=r"(?s)2 bad rows among 4.*row 2.*row 3.*--skip-bad"):
        read(rows)
    assert [(each.label, each.score, each.rationale) for each in read(rows, skip_bad=True)] == [
        (E, 1, "So: yes.\nAnswer: yes"),
        (None, None, "Sorry \ufffd"),
        (None, None, None),
        (NOT, 0, None),
    ]
    assert "2 bad rows counted as unanswered" in caplog.text


def test_a_label_that_is_only_mentioned_has_no_say_in_what_no_means(read):
    rows = [{"output": "Answer: no"}, {"output": "It is not neutral. It is entailment."}]
    assert [each.label for each in read(rows)] == [NOT, E]


@pytest.mark.parametrize(
    ("given", "options"),
    [
        (["Answer: neutral", "It is entailment."], {}),
        ("Answer: neutral\nWell, the answer is entailment.\n", {"columns": "prediction"}),
    ],
)
def test_replies_alone_go_by_position(read, given, options):
    assert [(each.pair_id, each.label) for each in read(given, **options)] == [(None, N), (None, E)]


def test_a_denied_label_is_never_the_verdict(read):
    chance = random.Random(3)
    denials = ["It is not {}.", "I see no {} here.", "{} is ruled out.", "Is it {}?"]
    for form, may_be_refused in {
        "Answer: {}.": False,
        "So **{}**.": True,
        "It is {}.": True,
    }.items():
        verdicts, rows = [], []
        for _ in range(100):
            verdict, *others = chance.sample([E, N, C], 3)
            parts = [chance.choice(denials).format(each) for each in others]
            parts += [*chance.sample(FILLER, 2), form.format(verdict)]
            verdicts.append(verdict)
            rows.append({"output": chance.choice(" \n").join(chance.sample(parts, len(parts)))})
        found = read(rows, skip_bad=may_be_refused)
        assert all(
            each.label in (x, None, x != E and NOT) for each, x in zip(found, verdicts, strict=True)
        )


@pytest.mark.parametrize("stutter", ["not entailment ", "answer: ", " ", "<think>", "_", "{", "[["])
def test_a_model_that_stutters_gives_no_verdict(read, stutter):
    found = read([{"output": "yes"}, {"output": f"Well {stutter * 10_000} then"}], skip_bad=True)
    assert [each.label for each in found] == [E, None]
