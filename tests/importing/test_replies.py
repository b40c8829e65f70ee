"""The label in a model's reply."""

import random
import time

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
        ("This is not entailment; it is a contradiction.", C),
        ("The answer is not entailment but neutral.", N),
        ("It is neutral rather than a contradiction.", N),
        ("Entailment does not hold. The pair is neutral.", N),
        ("Is it entailment? I would say it is neutral.", N),
        ("The premise entails the hypothesis.", E),
        ("The premise doesn't entail the hypothesis.", NOT),
        ("The hypothesis is not entailed by the premise.", NOT),
        ("Yes, because crows are birds.", E),
        ("No, the hypothesis contradicts the premise.", NOT),
        ("Neutral. There is no contradiction.", N),
        ("Answer: B) neutral", N),
        ("Answer: Neutral, since nothing is said of pay", N),
        (" Neither.\n", N),
        ("neutral\n\nPremise: A hen sits.\nHypothesis: A hen flies.\nAnswer: contradiction", N),
        ("Answer: neutral\nQ: Does a hen fly?\nFinal answer: no", N),
        ("Based on the premise, the hypothesis is best described as **neutral**.", N),
        ("We can conclude that the text entails the hypothesis, since crows are birds.", E),
        ("The claim is not supported by the document.", NOT),
        ("Yes, the hypothesis follows from the premise.", E),
        ("No, the premise does not mention pay.", NOT),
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


def test_a_reply_is_kept_and_a_bad_one_is_no_answer(read, caplog):
    rows = [{"output": each} for each in ("So: yes.\nAnswer: yes", "Sorry \ud83d", None, "no")]
    with pytest.raises(ToolkitError, match=r"(?s)2 bad rows among 4.*row 2.*row 3.*--skip-bad"):
        read(rows)
    assert [(each.label, each.score, each.rationale) for each in read(rows, skip_bad=True)] == [
        (E, 1, "So: yes.\nAnswer: yes"),
        (None, None, "Sorry \ufffd"),
        (None, None, None),
        (NOT, 0, None),
    ]
    assert "2 bad rows kept as no answer" in caplog.text


def test_a_label_that_is_only_mentioned_has_no_say_in_what_no_means(read):
    rows = [{"output": "Answer: no"}, {"output": "It is not neutral. It is entailment."}]
    assert [each.label for each in read(rows)] == [NOT, E]


@pytest.mark.parametrize(
    "given",
    [
        ["Answer: neutral", "I think it is entailment."],
        "Answer: neutral\nAnswer: entailment\n",
        "Well, it is neutral.\nThe answer must be entailment.\n",
    ],
)
def test_replies_alone_go_by_position(read, given):
    assert [(each.pair_id, each.label) for each in read(given)] == [(None, N), (None, E)]


def test_denied_labels_never_change_the_answer(read):
    chance = random.Random(3)
    answers, rows = [], []
    for _ in range(200):
        answer, *others = chance.sample([E, N, C], 3)
        denials = ["It is not {}.", "I see no {} here.", "{} is ruled out.", "Is it {}?"]
        parts = [chance.choice(denials).format(each) for each in others] + chance.sample(FILLER, 2)
        parts.append(chance.choice(["It is {}.", "Answer: {}.", "So **{}**."]).format(answer))
        answers.append(answer)
        rows.append({"output": chance.choice(" \n").join(chance.sample(parts, len(parts)))})
    assert [each.label for each in read(rows)] == answers


@pytest.mark.parametrize("stutter", ["not entailment ", "answer: ", " ", "<think>", "_", "{", "[["])
def test_a_model_that_stutters_is_read_quickly(read, stutter):
    start = time.process_time()
    read([{"output": "yes"}, {"output": f"Well {stutter * 10_000} then"}], skip_bad=True)
    assert time.process_time() - start < 5
