"""Reads a chat model's reply as `import-run` does."""

from contextlib import suppress

from toolkit.decision import Decision
from toolkit.readers.predictions.messages import reply_text
from toolkit.readers.predictions.words import Words
from toolkit.readers.records import Reading, Unreadable


def read_reply(reply: object) -> Decision:
    """The verdict in a reply, with the whole reply as its rationale.

    Give the API's whole response, which says whether the reply was cut off, or else its text. A
    reply that was cut off, or holds no label or several, is kept without a verdict.
    """
    if hasattr(reply, "model_dump"):  # the objects of the providers' own clients
        reply = reply.model_dump()
    label = None
    with suppress(ValueError, Unreadable):
        label, _ = Words(Reading()).spelling(reply)
    return Decision(label, rationale=reply_text(reply) or None)
