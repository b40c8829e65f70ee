"""Polarity, and the proofs of `evidence` that rest on it."""

import random

import pytest

from toolkit import Workspace

# A word that is not up is followed by its mark.
MARKED = [
    "Some dogs chased a cat",
    "Every old↓ dog↓ chased a cat",
    "No dog↓ chased↓ a↓ cat↓",
    "Most dogs= chased a cat",
    "Exactly three dogs= chased= a= cat=",
    "Ann left without a↓ coat↓",
    "If Ann↓ buys↓ a↓ car↓ , we leave",
    "Every dog↓ without↓ a collar barked",
    "No dog↓ barked↓ , but a cat slept",
]
SIGNS = {"up": "", "down": "↓", "flat": "="}

# The feature that settles each pair, and a part of its reason.
_SETTLED = """
Ann wore a red coat. | Ann wore a blue coat. | edit_sister | “red” is replaced by “blue”
Ann came second. | Ann came fifth. | edit_ | “second” is replaced by “fifth”
The light is off. | The light is on. | edit_opposite | “off” is replaced by “on”, its opposite
Ann forgot to lock the door. | Ann locked the door. | edit_negation | under “forgot” in the text only
He gave me the key. | He gave you the key. | edit_pronoun | stands for somebody else
Ann has 3 cats. | Ann has 4 cats. | edit_number | another number
Ann is taller than Bob. | Ann is tall. | edit_degree | neither degree follows
Some of the guests left. | All of the guests left. | edit_added | “All” is added
No poodle barked. | No dog barked. | edit_down | broadening says more than the text
Most students passed. | Most young students passed. | edit_flat | neither broadening nor narrowing
If Ann arrives, we leave. | If Ann arrives early, we leave. | proved_downward | “early” is added inside an “if”, where narrowing is safe
Few students passed. | Few students passed easily. | proved_downward | “easily” is added under “few”
Every guest who brought a gift stayed. | Every guest who brought an expensive gift stayed. | proved_downward | “expensive” is added
Ann is taller than Bob. | Bob is shorter than Ann. | proved | its converse
Ann managed to open the door. | Ann opened the door. | proved | says whether its action took place
Ann knows that Bob left. | Bob left. | proved | takes its clause for true
All the guests left. | Some of the guests left. | proved | “All” is dropped
Visitors must wear a helmet. | Visitors have to wear a helmet. | proved | says the same
Ann did not buy a red car. | Ann did not buy a car. | edit_down | “red” is dropped under “not”
Ann has no more than 5 cats. | Ann has at most 5 cats. | proved |
The dog did not bark. | The dog did not bark. | same_words |
"""
SETTLED = [[part.strip() for part in line.split("|")] for line in _SETTLED.strip().splitlines()]
PASSAGE = (
    "The council met on Monday. It did not approve the budget, which the mayor may veto. If talks "
    "fail, 300 workers will strike. Nobody expects a deal before June, although both sides say so."
)
OTHERS = {
    "passage": (PASSAGE, PASSAGE, True),
    "person": ("He gave me the key.", "I gave him the key.", False),
    "state": ("The council closed the bridge.", "The bridge was closed.", True),
    "he": ("Mary met John. He was late.", "John was late.", True),
    "not she": ("Mary met John. He was late.", "Mary was late.", False),
    "it": ("Nina opened the fridge. It was empty.", "The fridge was empty.", True),
    "forgot": ("We forgot to pay the bill.", "We paid the bill.", False),
    "request": ("Please close the window.", "The window has been closed.", False),
    "ending": ("Helen has stopped eating meat.", "Helen eats meat.", False),
    "used to": ("He used to smoke.", "He smokes.", False),
    "used to, in the past": ("He used to smoke.", "He has smoked.", True),
    "used to be": ("The firm used to be owned by Sony.", "The firm is owned by Sony.", False),
    "used to, and": ("He used to smoke and drink.", "He drinks.", False),
    "used to, and still": ("He used to smoke, and still does.", "He smokes.", True),
    "is used to": ("The knife is used to cut bread.", "The knife cuts bread.", True),
    "once": ("Ann, who once lived in Rome, sells cars.", "Ann lives in Rome.", False),
    "formerly": ("Ann, formerly a nurse, sells cars.", "Ann is a nurse.", False),
    "gave up": ("Helen has given up eating meat.", "Helen eats meat.", False),
    "stopped": ("Helen stopped working.", "Helen is working.", False),
    "exception": ("Everyone except Tim went to the beach.", "Tim went to the beach.", False),
    "or": ("Dan is either at home or at the gym.", "Dan is at the gym.", False),
    "unable": ("The manager was unable to attend.", "The manager could not attend.", True),
    "impossible": ("It is impossible to open this window.", "This window can be opened.", False),
    "instead": ("We took a taxi instead of walking.", "We did not walk.", True),
    "purpose": ("Toby went to the market to buy plums.", "Toby bought plums.", False),
    "compound": ("Ann has never been on a boat.", "Ann has never been on a sailboat.", True),
    "why": ("Why did Sarah quit her job?", "Sarah quit her job.", True),
    "reciprocal": ("Bob married Alice.", "Alice married Bob.", True),
    "definite": ("Ann avoided the clerks who lied.", "Ann avoided the clerks.", True),
}

# Whether narrowing the noun is safe in each frame. Then broadening it is not, and the other way.
FRAMES = {
    "Ann saw a {}.": False,
    "Ann did not see a {}.": True,
    "Ann left without a {}.": True,
    "Every {} is here.": True,
    "If Ann sees a {}, she smiles.": True,
    "Nobody left without a {}.": False,
    "Every child sees a {}.": False,
}
KINDS = [("dog", "poodle"), ("tree", "birch"), ("weapon", "rifle"), ("bird", "sparrow")]
DRAWN = random.Random(0).sample([(f, *kind) for f in FRAMES for kind in KINDS], 16)


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    sides = {
        **{each: (each.replace("↓", "").replace("=", "") + ".", "It is.") for each in MARKED},
        **{f"{text} {hypothesis}": (text, hypothesis) for text, hypothesis, *_ in SETTLED},
        **{name: each[:2] for name, each in OTHERS.items()},
        **{
            f"{frame} {a} {b}": (frame.format(a), frame.format(b))
            for frame, *kind in DRAWN
            for a, b in (kind, kind[::-1])
        },
    }
    workspace = Workspace(tmp_path_factory.mktemp("proofs") / "d.duckdb")
    pairs = [{"id": key, "text": t, "hypothesis": h} for key, (t, h) in sides.items()]
    workspace.build_db(pairs, name="d", systems="evidence")
    return workspace


def by_pair(workspace, query):
    found = {}
    for row in workspace.sql(query):
        found.setdefault(row["pair_id"], []).append(row)
    return found


@pytest.fixture(scope="module")
def entailed(scored):
    return {r["pair_id"]: r["label"] == "entailment" for r in scored.sql("from predictions")}


def test_each_word_has_its_mark(scored):
    words = by_pair(scored, "from polarities where side = 'text' order by token")
    shown = [" ".join(w["form"] + SIGNS[w["polarity"]] for w in words[key][:-1]) for key in MARKED]
    assert shown == MARKED


def test_a_proof_or_its_break_is_the_whole_reason(scored, entailed):
    contributions = by_pair(scored, "from contributions")
    for text, hypothesis, feature, words in SETTLED:
        (row,) = contributions[f"{text} {hypothesis}"]
        assert row["feature"].startswith(feature), row
        assert words in (row["words"] or ""), row
        assert entailed[row["pair_id"]] == (not feature.startswith("edit_"))


def test_the_edits_agree_with_the_verdict(scored, entailed):
    edits = by_pair(scored, "from edits")
    assert {key: all(e["is_safe"] for e in rows) for key, rows in edits.items()} == {
        key: entailed[key] for key in edits
    }
    (edit,) = edits["No poodle barked. No dog barked."]
    expected = ("replace", "poodle", "dog", "broader", "down")
    columns = ("edit", "text_words", "hypothesis_words", "relation", "polarity")
    assert tuple(edit[column] for column in columns) == expected


def test_pronouns_and_what_is_not_asserted(entailed):
    assert {name: entailed[name] for name in OTHERS} == {k: v[2] for k, v in OTHERS.items()}


def test_a_text_is_sure_to_entail_itself(scored):
    (row,) = scored.sql("from predictions where pair_id = 'passage'")
    assert row["p_entailment"] > 0.98


def test_a_word_may_change_in_one_direction_only(entailed):
    for frame, broad, narrow in DRAWN:
        found = entailed[f"{frame} {broad} {narrow}"], entailed[f"{frame} {narrow} {broad}"]
        assert found == (FRAMES[frame], not FRAMES[frame]), (frame, broad)


def test_the_slice_has_pairs_that_differ_in_a_downward_context(scored):
    members = by_pair(scored, "from slice_pairs where slice = 'downward-context'")
    assert "No poodle barked. No dog barked." in members
    assert "The dog did not bark. The dog did not bark." not in members
    assert "Ann wore a red coat. Ann wore a blue coat." not in members


@pytest.mark.slow
def test_a_user_adds_an_operator(workspace):
    pair = {"text": "Ann barely eats fish.", "hypothesis": "Ann barely eats raw fish."}
    workspace.build_db([pair], name="own", systems="evidence")
    assert not workspace.explain("own", 1, "evidence").entailed
    workspace.sql("insert into user_words values ('like_not', 'barely')", write=True)
    workspace.score("evidence", "own")
    assert workspace.explain("own", 1, "evidence").entailed
    assert workspace.sql("from operators where operator = 'barely'")[0]["rest"] == "down"
