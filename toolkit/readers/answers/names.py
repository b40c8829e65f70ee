"""The usual names of a set's columns, in simplified form, the likeliest first."""

from collections.abc import Sequence

# Beside a generated one, these are the reference.
MAYBE_REFERENCE = ("answer", "summary", "claim")
ANSWER = (
    "actualoutput generatedanswer generatedsummary generatedtext generation modelanswer "
    "modelsummary modeloutput modelresponse predictedanswer predictedsummary prediction decoded "
    "completion response answer output summary claim"
)
CONTEXT = (
    "retrievedcontexts retrievedcontext retrievalcontext contexts context sourcedocuments "
    "sourcedocument sourcetext sourcedoc sourcearticle article documents document docs doc "
    "chunks passages passage grounding knowledge evidence sources"
)
# In a message or a response, these mean something else.
MAYBE_SOURCE = "source sourceinfo text"
QUESTION = "question userinput userquestion userquery query input"
ID = "id answerid uid uuid idx index"
CONVERSATION = "conversationid sessionid threadid chatid dialogueid"
CHAT = "messages conversation conversations turns"
SPANS = "unsupportedspans hallucinatedspans"
# Words that say which way a label points. `faithfulness` is a checker's score.
SUPPORTED = "supported faithful grounded consistent factual attributable entailed"
# These need words such as `unsupported` in their cells, or an option that says what they mean.
ANY_LABEL = "goldlabel gold label hallucinated ishallucinated hallucination unsupported"
LABEL = " ".join([*(f"{word} is{word}" for word in SUPPORTED.split()), ANY_LABEL])

# Where promptfoo and tracing tools nest a row's fields. An `answer` in the inputs is a reference.
GIVEN, PRODUCED = ("vars", "inputs"), ("response", "outputs")


def is_nested(fields: Sequence[str]) -> bool:
    """Whether fields are those that hold a row's inputs and outputs."""
    return not ({*GIVEN}.isdisjoint(fields) or {*PRODUCED}.isdisjoint(fields))


def nested(names: str, within: tuple[str, ...]) -> str:
    """Names, each followed by its forms inside some fields."""
    return " ".join(f"{field}{name}" for name in names.split() for field in ("", *within))
