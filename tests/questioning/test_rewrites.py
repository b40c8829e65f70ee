"""What each kind of rewrite writes, and where it must write nothing."""

import random
import re

import pytest

from toolkit import Workspace
from toolkit.questioning.probe import kinds
from toolkit.questioning.splicing import inflected, spliced

# A kind, an entailed pair, and a pattern for the side that changes; None where it is unsafe.
CASES = [
    ("name", "Dr. Paul Vermeer left. Vermeer was ill.", "Paul Vermeer was ill.", r"Dr\. Paul (?!Vermeer)(\w+) left\. \1 was ill\. / Paul \1 was ill\."),
    ("name", "Karl Marx wrote Marxist books.", "Karl Marx wrote books.", None),
    ("name", "Ocho Rios has a harbour.", "Ocho Rios is a port.", None),
    ("name", "Princess Diana opened the fair.", "Princess Diana was at the fair.", r"Princess (Clara|Elena|Hannah|Irene|Nora|Sofia) opened the fair\. / Princess \1 was at the fair\."),
    ("passive", "It happened.", "Guerrillas killed a civilian.", None),
    ("passive", "It happened.", "The nurse opened an envelope.", r"An envelope was opened by the nurse\."),
    ("passive", "It happened.", "A baker is selling the cakes.", r"The cakes are being sold by a baker\."),
    ("passive", "It happened.", "Two pilots have written a book.", r"A book has been written by two pilots\."),
    ("passive", "It happened.", "Every guest signed a card.", None),
    ("passive", "It happened.", "The nurse has a bicycle.", None),
    ("passive", "It happened.", "The nurse opened her bag.", None),
    ("passive", "It happened.", "Beavers build dams.", None),
    ("synonym", "It happened.", "The baker bought a van.", r"The baker purchased a van\."),
    ("synonym", "It happened.", "A baby slept.", r"An infant slept\."),
    ("moved-adjunct", "It happened.", "The bank sold the tower in 1994.", r"In 1994, the bank sold the tower\."),
    ("moved-adjunct", "It happened.", "52 people were arrested in 1994.", r"In 1994, 52 people were arrested\."),
    ("moved-adjunct", "It happened.", "The clerk put the box in the kitchen.", None),
    ("moved-adjunct", "It happened.", "The bank said that it sold the tower in 1994.", None),
    ("irrelevant-sentence", "The shop closed", "A shop closed.", r"The shop closed\. [A-Z][a-z ]+\."),
    ("contraction", "The shop closed.", "The shop will not open.", r"The shop won't open\."),
    ("contraction", "The shop closed.", "The clerk can't come.", r"The clerk cannot come\."),
    ("contraction", "The shop closed.", "Isn't it open?", None),
    ("contraction", "The shop closed.", "The clerk knows where it is.", None),
    ("dropped-modifier", "It happened.", "The farmer bought an old truck.", r"The farmer bought a truck\."),
    ("dropped-modifier", "It happened.", "The farmer bought a fake gun.", None),
    ("dropped-modifier", "It happened.", "The farmer did not buy an old truck.", None),
    ("dropped-modifier", "It happened.", "A hungry lion eats meat.", None),
    ("dropped-modifier", "It happened.", "There was a lively trade.", None),
    ("dropped-modifier", "It happened.", "The boy made a good thief.", None),
    ("broader-word", "It happened.", "The girl has a father.", None),
    ("broader-word", "It happened.", "The workers cleaned a tank.", None),
    ("sister-term", "The vet examined a pet.", "The vet examined a pet.", None),
    ("dropped-modifier", "It happened.", "It was a good event.", None),
    ("dropped-modifier", "It happened.", "The cook bought a cast iron pan.", None),
    ("dropped-adjunct", "It happened.", "The bank sold the tower in 1994.", r"The bank sold the tower\."),
    ("dropped-adjunct", "It happened.", "No bank sold a tower in 1994.", None),
    ("broader-word", "It happened.", "The vet examined a goat.", r"The vet examined an animal\."),
    ("broader-word", "It happened.", "Two dentists laughed.", r"Two people laughed\."),
    ("broader-word", "It happened.", "The vet examined every goat.", None),
    ("broader-word", "It happened.", "The vet did not examine a goat.", None),
    ("broader-word", "It happened.", "The vet examined a small elephant.", None),
    ("narrower-word", "It happened.", "The vet did not see a dog.", r"The vet did not see an? (poodle|terrier|\w+ dog)\."),
    ("narrower-word", "It happened.", "The vet saw a dog.", None),
    ("added-modifier", "It happened.", "No dentist laughed.", r"No (tall|blond) dentist laughed\."),
    ("added-modifier", "It happened.", "The vet did not leave without a dog.", None),
    ("swapped-arguments", "It happened.", "The nurse thanked an officer.", r"An officer thanked the nurse\."),
    ("swapped-arguments", "It happened.", "The nurse hugged an officer.", None),
    ("swapped-arguments", "It happened.", "The nurse is thanking the officers.", None),
    ("negation", "It happened.", "The baker sold the van.", r"The baker did not sell the van\."),
    ("negation", "It happened.", "The shop is open.", r"The shop is not open\."),
    ("negation", "A boy is sitting and a boy is standing.", "A boy is sitting.", None),
    ("negation", "It happened.", "The shop may be open.", None),
    ("number", "Three goats ran off.", "Three goats ran.", r"(Six|Seven|Eight) goats ran\."),
    ("number", "The mill shut in 1950.", "It shut in 1950.", r"It shut in 194[567]\."),
    ("number", "The mill had 12 workers.", "It had fewer than 12 workers.", None),
    ("antonym", "The farmer sold a wet coat.", "The farmer had a wet coat.", r"The farmer had a dry coat\."),
    ("antonym", "The farmer sold a wet coat and a dry coat.", "The farmer had a wet coat.", None),
    ("antonym", "A young boy ran off.", "A young boy ran.", None),
    ("antonym", "The vet fed a light brown dog.", "The vet saw a light brown dog.", None),
    ("sister-term", "The vet fed a goat.", "The vet saw a goat.", r"The vet saw a (camel|fox|horse|poodle|rabbit|squirrel|swan|terrier)\."),
    ("sister-term", "The vet fed a dentist.", "The vet saw a dentist.", None),
    ("condition", "The baker sold the old van.", "The baker sold a van.", r"If the baker sold the old van, [a-z ]+\."),
    ("condition", "Lisbon, the capital of Portugal, lies on a river.", "Lisbon is the capital of Portugal.", None),
    ("denial", "Rome hosted the old fair.", "Rome hosted a fair.", r"An? \w+ denied that Rome hosted the old fair\."),
    ("denial", "In 1990, Rome hosted the fair.", "Rome hosted a fair.", r"An? \w+ denied that in 1990, Rome hosted the fair\."),
    ("denial", "Rome hosted the fair, the mayor said.", "Rome hosted a fair.", None),
    ("denial", "The baker who sold the van retired.", "The baker sold a van.", None),
]  # fmt: skip


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("rewrites") / "cases.duckdb")
    rows = [{"text": t, "hypothesis": h, "label": "entailment"} for _, t, h, _ in CASES]
    workspace.build_db(rows, name="cases", systems="always-true")
    workspace.probe("cases", per_kind=len(CASES))
    found = workspace.sql("from rewrites join pairs using (dataset, pair_id)")
    return {(int(row["parent_pair_id"]) - 1, row["kind"]): row for row in found}


@pytest.mark.parametrize("case", range(len(CASES)), ids=lambda n: f"{CASES[n][0]}: {CASES[n][2]}")
def test_a_kind_writes_what_is_safe_and_nothing_else(written, case):
    kind, *sides, pattern = CASES[case]
    row = written.get((case, kind))
    new = (row["text"], row["hypothesis"]) if row else ()
    changed = " / ".join(side for side in new if side not in sides)
    assert re.fullmatch(pattern or "", changed), changed


def test_every_kind_has_a_case():
    assert {case[0] for case in CASES if case[3]} == set(kinds.every())


def test_a_rewrite_differs_from_its_parent_and_has_its_familys_label(written):
    for (case, _), row in written.items():
        assert (row["text"], row["hypothesis"]) != CASES[case][1:3]
        assert (row["gold"] == "not_entailment") == (row["family"] == "entailment-goes")
        assert not re.search(r"  | [,.]|^[a-z]", f"{row['text']}\n{row['hypothesis']}", re.M)


@pytest.mark.parametrize(
    ("word", "article"),
    [
        ("hour", "an"),
        ("unit", "a"),
        ("unusual", "an"),
        ("European", "a"),
        ("18", "an"),
        ("180", "a"),
    ],
)
def test_the_article_follows_the_sound(word, article):
    splice = {"start": 6, "end": 9, "words": word, "tag": None}
    assert spliced("See a cat.", [splice]) == f"See {article} {word}."


def test_only_the_last_word_is_inflected():
    assert inflected("is being steal", "VBN") == "is being stolen"
    assert inflected("kitchen knife", "NNS") == "kitchen knives"


def test_splices_in_any_order_change_just_their_words():
    chance = random.Random(0)
    for _ in range(200):
        words = [f"w{n}" for n in range(chance.randint(2, 9))]
        places = chance.sample(range(len(words)), chance.randint(1, len(words) - 1))
        new = {place: chance.choice(["", "x", "y z"]) for place in places}
        splices = [{"start": 3 * n, "end": 3 * n + 2, "words": new[n], "tag": None} for n in places]
        expected = " ".join(filter(None, (new.get(n, word) for n, word in enumerate(words))))
        assert spliced(" ".join(words), splices) == expected
