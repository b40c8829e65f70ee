"""The triplet rules on the real parser's trees: each sentence gives exactly these triplets."""

import pytest

from tests.pairs import write_rte
from toolkit import Workspace

EXPECTED = {
    "Besancon is the capital of France": "subj capital besancon, of capital france",
    "Yahoo bought Overture": "subj buy yahoo, obj buy overture",
    "Overture was bought by Yahoo.": "subj buy yahoo, obj buy overture",
    "The capital of Spain is Madrid.": "subj capital madrid, of capital spain",
    "Madrid, the capital of Spain, grew.": "subj capital madrid, of capital spain, subj grow madrid",
    "The soup is not hot.": "subj hot soup, neg hot not",
    "The keys are in the drawer.": "in key drawer",
    "There is a cat on the roof.": "on cat roof",
    "The bank took over the firm.": "subj take_over bank, obj take_over firm",
    "The man who wrote the book died.": "subj write man, obj write book, subj die man",
    "The book that the man wrote sold.": "subj write man, obj write book, subj sell book",
    "She read the letter the judge wrote.": "subj read she, obj read letter, subj write judge, obj write letter",
    "The bridge built by the army collapsed.": "subj build army, obj build bridge, subj collapse bridge",
    "The dog chasing the ball fell.": "subj chase dog, obj chase ball, subj fall dog",
    "The farmers that helped the painter slept.": "subj help farmer, obj help painter, subj sleep farmer",
    "The sailor hired in the hospital.": "subj hire sailor, in hire hospital",
    "A boy covered in mud.": "obj cover boy, in cover mud",
    "The teachers studied in the garden praised the managers.": "obj study teacher, in study garden, subj praise teacher, obj praise manager",
    "The woman who is a doctor left.": "subj doctor woman, subj leave woman",
    "The cook and the waiter left.": "subj leave cook, subj leave waiter, and cook waiter",
    "The girl opened the door and left.": "subj open girl, obj open door, and open leave, subj leave girl",
    "She wrote and directed the film.": "subj write she, subj direct she, obj write film, obj direct film, and write direct",
    "The thief was arrested and charged by police.": "obj arrest thief, obj charge thief, subj arrest police, subj charge police, and arrest charge",
    "The boy tried to leave.": "subj try boy, comp try leave, subj leave boy",
    "She persuaded him to resign.": "subj persuade she, obj persuade he, comp persuade resign, subj resign he",
    "The mayor was forced to resign.": "obj force mayor, comp force resign, subj resign mayor",
    "The mayor wants to be elected.": "subj want mayor, comp want elect, obj elect mayor",
    "The boy came and tried to help.": "subj come boy, and come try, subj try boy, comp try help, subj help boy",
    "The game stopped because the rain started.": "subj stop game, because stop start, subj start rain",
    "The game stopped because of the rain.": "subj stop game, because_of stop rain",
    "She said that the plan failed.": "subj say she, comp say fail, subj fail plan",
    "The teacher gave the boy a book.": "subj give teacher, to give boy, obj give book",
    "The teacher gave a book to the boy.": "subj give teacher, to give boy, obj give book",
    "The union is made up of nations.": "obj make_up union, of make_up nation",
    "No student passed.": "subj pass student, neg student no",
    "The farmer's three old horses slept.": "subj sleep horse, poss horse farmer, num horse three, mod horse old",
    "The bridge collapsed.\n  Engineers  blamed the frost.": "subj collapse bridge, subj blame engineer, obj blame frost",
    "The farmer\u2019s horse slept.": "subj sleep horse, poss horse farmer",
}
OTHERS = ["She not only sang but also danced."]


@pytest.fixture(scope="module")
def triplets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("triplets")
    sentences = [*EXPECTED, *OTHERS]
    pairs = [(str(i), None, sentence, "Word", None) for i, sentence in enumerate(sentences)]
    workspace = Workspace(folder / "t.duckdb")
    workspace.build_db(write_rte(folder / "t.xml", pairs), systems="dep")
    rows = list(workspace.sql("from triplets where side = 'text'"))
    return lambda sentence: {
        f"{row['label']} {row['head']} {row['dependent']}": row["rule"]
        for row in rows
        if sentences[int(row["pair_id"])] == sentence
    }


@pytest.mark.parametrize("sentence", EXPECTED)
def test_exact_triplets(triplets, sentence):
    assert set(triplets(sentence)) == set(EXPECTED[sentence].split(", "))


@pytest.mark.parametrize(
    ("sentence", "triplet", "rule"),
    [
        ("Besancon is the capital of France", "subj capital besancon", "copula"),
        ("Besancon is the capital of France", "of capital france", "preposition"),
        ("Madrid, the capital of Spain, grew.", "subj capital madrid", "apposition"),
        ("Overture was bought by Yahoo.", "subj buy yahoo", "passive"),
        ("The man who wrote the book died.", "subj write man", "relative-clause"),
        ("The boy tried to leave.", "subj leave boy", "control"),
    ],
)
def test_a_triplet_names_its_rule(triplets, sentence, triplet, rule):
    assert triplets(sentence)[triplet] == rule


def test_not_only_is_no_negation(triplets):
    found = triplets(OTHERS[0])
    assert "subj sing she" in found
    assert not [each for each in found if each.startswith("neg")]


@pytest.mark.slow
def test_an_adverb_can_be_added_to_the_negators(tmp_path, caplog):
    workspace = Workspace(tmp_path / "t.duckdb")
    pair = {"text": "Ann scarcely won a car or a bike.", "hypothesis": "Ann won a car."}
    workspace.build_db([pair], systems="dep")
    assert "does not look like" not in caplog.text
    workspace.sql("insert into user_words values ('negator', 'scarcely')", write=True)
    workspace.score("dep")
    found = workspace.sql("select label, head from triplets where dependent = 'scarcely'")
    assert list(found) == [{"label": "neg", "head": "win"}]
