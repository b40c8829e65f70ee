import pytest


@pytest.mark.parametrize(
    "query",
    [
        "from synonyms where lemma = 'buy' and synonym = 'purchase' and pos = 'v' and rank = 1",
        "from senses where lemma = 'dog' and pos = 'n' and rank = 1 and synset = 'dog.n.01'",
        "from senses where lemma = 'damp' and pos = 'a'",
        "from hypernyms where lemma = 'paris' and hypernym = 'city' and rank = 1",
        "from antonyms where lemma = 'rise' and antonym = 'fall' and pos = 'v' and is_direct",
        "from antonyms where lemma = 'dry' and antonym = 'soggy' and not is_direct",
        "from derivations where lemma = 'invent' and derivation = 'inventor'",
        "from wordnet_relations where synset = 'paris.n.01' and target_synset = 'france.n.01'",
    ],
)
def test_a_query_can_ask_about_any_word(sample, query):
    assert len(sample.sql(query)) > 0


def test_all_of_wordnet_is_there(sample):
    (row,) = sample.sql(
        "select count(*) as senses, count(distinct synset) as synsets, max(information) as most "
        "from senses"
    )
    assert (row["senses"], row["synsets"]) == (206_941, 117_659)
    assert row["most"] < 25  # no count is zero


def test_synonyms_stand_in_both_directions(sample):
    assert not sample.sql(
        "from synonyms except select synonym, lemma, pos, rank, language from synonyms"
    )
