"""Splitting an answer into sentences that know their place."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolkit.systems.verification.claims import markdown, split

ONE, TWO = "The ferry sank.", "Nobody drowned."


def texts(answer):
    return [each.text for each in split(answer)]


@pytest.mark.parametrize(
    "answer",
    [
        f"{ONE} {TWO}",
        f"{ONE}<n>{TWO}</s>",
        f"\ufeff- {ONE}\r\n- {TWO}\r\n",
        f"1. {ONE}\n\t1) {TWO}",
        f"• {ONE}\n• {TWO}",
        f"- [x] {ONE}\n- [ ] ✅ {TWO}",
        f"> {ONE}\n> > {TWO}",
        f"    {ONE}\n    {TWO}",
        "The **ferry** sank [1]. *Nobody* drowned (Passage 2).",
        'The [ferry](https://example.org/a_(b) "A boat") sank.&nbsp;Nobody `drowned`.',
        "The [ferry][f] sank. ![A wreck](w.png) Nobody ~~nearly~~ drowned.\n\n[f]: https://example.org",
        f"<answer><p>The <b>ferry</b> sank.<br>{TWO}<!-- All drowned. --></p></answer>",
        f"The ferry\nsank. {TWO}",
        f"```\n{ONE}\n{TWO}\n```",
        f"- ~~~markdown\n  - The **ferry** sank.\n  - {TWO}\n  ~~~",
        f"<think>\nIt may float.\n\nNo.\n</think>\n{ONE} {TWO}",
        f"It may float.</think>    {ONE} {TWO}",
    ],
)
def test_markup_is_no_part_of_a_sentence(answer):
    assert texts(answer) == [ONE, TWO]


@pytest.mark.parametrize(
    "text",
    [
        "42.",
        "Ray et al. [2011] met Norvik Inc. (the supplier) at approx. 5 pm.",
        "It costs $5-$10, or US$7 and 9$ abroad.",
        "The range is [0, 1].",
        "It covers 40 m² and 10³ litres.",
        ">50% agree.",
        "[Price]: $40",
        "Sign as <your name>.",
        "2 * 3 * 4 is snake_case_name.",
        '"Why?" he asked.',
    ],
)
def test_what_only_looks_like_markup_stays(text):
    assert texts(text) == [text]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (r"It rose \(4.5\%\) to $\$3{,}200$.", ["It rose 4.5% to $3,200."]),
        (r"Add $\frac{1}{2}$ cup at $$\boxed{20^\circ\text{C}}$$.", ["Add 1/2 cup at 20°C."]),
        ("Cafe\u0301 &amp; bar \\*", ["Café & bar *"]),
        ("Use `<think>` or `a[1]`.", ["Use <think> or a[1]."]),
        ("<think>Cut off by the", []),
        ("1969. It was July.", ["1969.", "It was July."]),
        ("It ends at 5 p.m. Let me know.", ["It ends at 5 p.m.", "Let me know."]),
        ("The mayor flew to\nLisbon.", ["The mayor flew to Lisbon."]),
        ("Name: Ann\nCity: Oslo", ["Name:", "Ann", "City:", "Oslo"]),
        ("According to [2], it sank.", ["According to the source, it sank."]),
        ("The limit is [30](https://example.org) days.", ["The limit is 30 days."]),
    ],
)
def test_text_reads_as_it_is_shown(answer, expected):
    assert texts(answer) == expected


@pytest.mark.parametrize(
    ("mark", "numbers", "names"),
    [
        ("[1]", (1,), ()),
        ("[1, 3-5]", (1, 3, 4, 5), ()),
        ("[^2]", (2,), ()),
        ("[^2^]", (2,), ()),
        ("[[2]](https://example.org)", (2,), ()),
        ("[2](https://example.org)", (2,), ()),
        ("[doc3]", (3,), ()),
        ("[cite: 1, 2]", (1, 2), ()),
        ("(Sources 1 and 2)", (1, 2), ()),
        ("[kb-12]", (), ("kb-12",)),
        ("(rules.pdf, p. 2)", (), ("rules.pdf",)),
        ("[Source: Ship log.docx]", (), ("Ship log.docx",)),
        ("【4:0†log.pdf】", (), ("log.pdf",)),
        ("【4:2†source】", (), ()),
        ("\ue200cite\ue202turn0search1\ue201", (), ()),
        ("([example.org](https://example.org/a))", (), ()),
    ],
)
@pytest.mark.parametrize(
    "layout", ["The ferry sank {}. ", "The ferry sank.{} ", "The ferry sank. {}\n"]
)
def test_a_citation_goes_with_its_sentence(mark, numbers, names, layout):
    answer = layout.format(mark) + TWO
    first, second = split(answer)
    (citation,) = first.citations
    assert (first.text, second.text, second.citations) == (ONE, TWO, ())
    assert (answer[slice(*citation.extent)], citation.numbers, citation.names) == (
        mark,
        numbers,
        names,
    )


def test_a_row_reads_with_the_names_of_its_columns():
    answer = "| Finding | Count | Safe |\n|---|--:|---|\n| Cracks \\| dents | **40** | ❌ |\n| Rust | - | yes | mostly |\nIt is shut."
    _, first, second, after = split(answer)
    assert first.text == "Finding: Cracks | dents; Count: 40; Safe: no"
    assert second.text == "Finding: Rust; Safe: yes | mostly"
    assert (first.role, after.role, after.text) == ("row", "prose", "It is shut.")
    start = first.text.index("Count")
    assert answer[slice(*first.span(start, start + len("Count: 40")))] == "40"
    assert first.span(start, start + len("Count")) == first.extent


def test_roles_and_lead_ins():
    answer = (
        "## Aero 13\nIt has:\n- **Price:** $40\n- Ports\n  - USB\n\n```python\nx = 1\ny = 2\n```\n"
        "# Notes\nIt sank.[^1]\n\n```\npip install ferry\n```\n\n[^1]: Daily Post, 2021.\n\nSources:\n- The log"
    )
    assert [
        (each.role, each.text, each.lead_in and each.lead_in.text) for each in split(answer)
    ] == [
        ("heading", "Aero 13", None),
        ("prose", "It has:", "Aero 13"),
        ("heading", "Price:", "It has:"),
        ("item", "$40", "Price:"),
        ("heading", "Ports", "It has:"),
        ("item", "USB", "Ports"),
        ("code", "x = 1\ny = 2", "It has:"),
        ("heading", "Notes", None),
        ("prose", "It sank.", "Notes"),
        ("code", "pip install ferry", "Notes"),
        ("note", "Daily Post, 2021.", "Notes"),
        ("prose", "Sources:", "Notes"),
        ("note", "The log", "Sources:"),
    ]


def test_an_extent_holds_whole_markup():
    answer = "[Ann](https://example.org) paid **$40**\n\n*It sank.* [1]"
    assert [answer[slice(*each.extent)] for each in split(answer)] == answer.split("\n\n")


_MARKUP = [
    *" \t\n\r*_`|#->[]().:\\$é\u0301🐝\0",
    "\r\n",
    "\n\n",
    "**",
    "~~",
    "```",
    "\n- ",
    "\n  1. ",
    "\n> ",
    "    ",
]
_MARKUP += [
    "&amp;",
    "&#233;",
    "<n>",
    "<b>",
    "</b>",
    "[1]",
    "[^1]",
    "[^1]: ",
    "\n|-|-|\n",
    "](/)",
    "<http://x.y/%20>",
    ONE,
]
ANSWERS = st.lists(st.sampled_from([*_MARKUP, *["Q", "Z", " Q "] * 4]), max_size=30).map("".join)


@settings(max_examples=400, deadline=None, derandomize=True)
@given(ANSWERS)
def test_sentences_are_in_order_and_their_letters_are_where_they_say(answer):
    done = 0
    for sentence in split(answer):
        start, end = sentence.extent
        assert done <= start < end <= len(answer)
        done = end
        for letter, place in zip(sentence.text, sentence.places, strict=True):
            if place and letter in "QZ":
                assert answer[place[0]] == letter
                assert start <= place[0] < end


@settings(max_examples=400, deadline=None, derandomize=True)
@given(ANSWERS)
def test_tokens_hold_their_own_letters(answer):
    for block in markdown.tokens(answer):
        for token in block.children or [block]:
            if token.type in ("text", "code_inline", "fence", "code_block"):
                own = markdown.placed(token)
                assert own.text == token.content
                assert all(
                    answer[p[0]] == c
                    for c, p in zip(own.text, own.places, strict=True)
                    if c in "QZ"
                )


@settings(max_examples=400, deadline=None, derandomize=True)
@given(ANSWERS.filter(lambda answer: not re.search(r"~~|```|\]\(|\]:|\[\^", answer)))
def test_no_visible_letter_is_lost(answer):
    kept = {place[0] for each in split(answer) for place in each.places if place}
    assert kept >= {n for n, letter in enumerate(answer) if letter in "QZ"}


def test_fences_within_fences_end_as_code():
    assert [each.role for each in split("```md\n" * 2000 + ONE)] == ["code"]
