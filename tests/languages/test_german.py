import logging

import pytest

from toolkit import ToolkitError, Workspace

GERMAN = "de_core_news_sm"
EXPECTED = {
    "Berlin ist die Hauptstadt von Deutschland.": "subj hauptstadt berlin, von hauptstadt deutschland",
    "Die Firma wurde von dem Konzern gekauft.": "subj kaufen konzern, obj kaufen firma",
    "Der Konzern hat die Firma nicht gekauft.": "subj kaufen konzern, obj kaufen firma, neg kaufen nicht",
    "Der Mann, der das Buch schrieb, gab dem Kind einen roten Ball.": "subj schreiben mann, obj schreiben buch, subj geben mann, to geben kind, obj geben ball, mod ball rot",
    "Der Zug kam am Abend an und fuhr weiter.": "subj ankommen zug, an ankommen abend, und ankommen weiterfahren, subj weiterfahren zug",
    "Der Junge versuchte, die Tür zu öffnen.": "subj versuchen junge, comp versuchen öffnen, subj öffnen junge, obj öffnen tür",
    "Kein Lehrer sagte, dass das Haus verkauft worden ist.": "neg lehrer kein, subj sagen lehrer, comp sagen verkaufen, obj verkaufen haus",
    "Der Schlüssel ist in der Schublade.": "in schlüssel schublade",
}
PAIRS = [
    *({"id": text, "text": text, "hypothesis": "Es regnet.", "label": "no"} for text in EXPECTED),
    {
        "id": "voice",
        "text": "Der Konzern kaufte die Firma.",
        "hypothesis": "Die Firma wurde von dem Konzern gekauft.",
        "label": "yes",
    },
    # English WordNet has "rock" and "stone" as synonyms.
    {
        "id": "false friends",
        "text": "Die Frau kaufte den Rock.",
        "hypothesis": "Die Frau kaufte den Stone.",
        "label": "no",
    },
    {
        "id": "synonym",
        "text": "Die Frau kaufte den Wagen.",
        "hypothesis": "Die Frau kaufte das Auto.",
        "label": "yes",
    },
]


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    folder = tmp_path_factory.mktemp("german")
    workspace = Workspace(folder / "de.duckdb")
    workspace.build_db(PAIRS, name="de", parser=GERMAN)
    return workspace


@pytest.mark.parametrize("text", EXPECTED)
def test_triplets(german, text):
    query = "select label, head, dependent from triplets where side = 'text' and pair_id = $id"
    found = {" ".join(row.values()) for row in german.sql(query, {"id": text})}
    assert found == set(EXPECTED[text].split(", "))


@pytest.mark.slow
def test_only_systems_that_need_no_english_are_scored(german):
    systems = {row["system"] for row in german.eval()}
    assert systems == {"dep", "dep-partial", "always-true", "always-false", "bow", "tfidf"}
    assert german.explain("de", "voice", "dep").score == 1
    assert german.explain("de", "voice", "tfidf").score == 1
    assert "lexicon:none" in german.eval("dep")[0]["signature"]


@pytest.mark.parametrize("system", ["graph", "evidence", "neural"])
def test_an_english_only_system_says_so(german, system):
    with pytest.raises(ToolkitError, match="for English only"):
        german.score(system)


def test_wordnet_is_not_applied(german):
    assert german.explain("de", "false friends", "dep").score == 0.5
    assert not german.sql("from pair_features where synonym or hypernym or antonym")


@pytest.mark.slow
def test_a_users_synonyms_apply_to_their_language_alone(german, tmp_path):
    (tmp_path / "own.csv").write_text("Wagen,Auto\n")
    copy = Workspace(tmp_path / "copy.duckdb")
    copy.path.write_bytes(german.path.read_bytes())
    assert copy.explain("de", "synonym", "dep").score == 0.5
    copy.score("dep", synonyms=tmp_path / "own.csv")
    assert copy.explain("de", "synonym", "dep").score == 1
    assert copy.explain("de", "synonym", "dep-partial").score == 1  # it was stale, so it follows
    assert not copy.sql("from synonyms where lemma = 'wagen' and language = 'en'")


@pytest.mark.slow
def test_a_domain_vocabulary_in_english(judge, tmp_path):
    (tmp_path / "own.tsv").write_text("lemma\tsynonym\tpos\nlaptop\tdoorstop\tn\n")
    pair = "The clerk sold the laptop.", "The clerk sold the doorstop."
    assert judge(*pair, "dep", synonyms=tmp_path / "own.tsv").score == 1
    assert judge(*pair, "dep").score == 0.5
    (tmp_path / "own.tsv").write_text("laptop\n")
    with pytest.raises(ToolkitError, match="no pair of synonyms at line 1"):
        judge(*pair, "dep", synonyms=tmp_path / "own.tsv")


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        ("Der Mann hat das Buch gestern in der Stadt gekauft und es dann gelesen.", True),
        ("Кошка спит на крыше старого дома.", True),
        ("Oil prices rose sharply Monday, Reuters analysts say, citing Gulf storms.", False),
    ],
)
def test_another_language_draws_a_warning(judge, caplog, text, warns):
    with caplog.at_level(logging.WARNING):
        judge(text, text, "dep")
    assert ("does not look like" in caplog.text) == warns
