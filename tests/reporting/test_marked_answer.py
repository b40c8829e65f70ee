"""An answer's Markdown as HTML, with marks by offsets."""

import re

import pytest

from toolkit.reporting.marked_answer import render


def claim_on(answer, words, marked):
    def offsets(part):
        return {"start_offset": answer.index(part), "end_offset": answer.index(part) + len(part)}

    return offsets(words) | {"label": "not_found", "spans": [offsets(marked)]}


@pytest.mark.parametrize(
    ("answer", "marked", "shown"),
    [
        ("Hi.\r\n\r\n> 3. It is &lt; 5\u200b km.", "5", ["5"]),
        ("It is *very* far.", "very* far", ["very", " far"]),
        ("It is $\\$40$ now.", "\\$40", ["$40"]),
        ("```\nIt is 5 km.\n```", "5 km", ["5 km"]),
        ("[^1]: It is <b>5</b>.", "<b>5", ["&lt;b&gt;", "5"]),
    ],
)
def test_a_mark_falls_on_its_words(answer, marked, shown):
    html = render(answer, [claim_on(answer, answer[answer.index("It") :], marked)], [])
    assert re.findall("<mark>(.*?)</mark>", html) == shown
    assert html.count("tabindex") == html.count(' last"') == 1


def test_a_claim_that_markdown_would_hide_is_shown_as_given():
    answer = "[1]: https://example.org/<a>"
    html = render(answer, [claim_on(answer, answer, "org")], [])
    assert re.sub("<.*?>", "", html) == "[1]: https://example.org/&lt;a&gt;"
