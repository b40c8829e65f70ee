"""The rules for Universal Dependencies, on parses written for the purpose."""

import pytest

from toolkit import ToolkitError, Workspace
from toolkit.parsing.conllu import Treebank

# Each word is form/lemma/UPOS/head/relation, and may end in its features.
FRENCH = {
    "Lyon/Lyon/PROPN/4/nsubj est/être/AUX/4/cop une/un/DET/4/det ville/ville/NOUN/0/root de/de/ADP/6/case France/France/PROPN/4/nmod": "subj ville lyon, de ville france",
    "Le/le/DET/2/det pont/pont/NOUN/4/nsubj:pass fut/être/AUX/4/aux:pass bâti/bâtir/VERB/0/root par/par/ADP/6/case Marie/Marie/PROPN/4/obl:agent": "obj bâtir pont, subj bâtir marie",
    "Marie/Marie/PROPN/2/nsubj bâtit/bâtir/VERB/0/root le/le/DET/4/det pont/pont/NOUN/2/obj": "obj bâtir pont, subj bâtir marie",
    "Le/le/DET/2/det chat/chat/NOUN/5/nsubj qui/qui/PRON/4/nsubj/PronType=Rel dort/dormir/VERB/2/acl:relcl rêve/rêver/VERB/0/root": "subj dormir chat, subj rêver chat",
    "Paul/Paul/PROPN/2/nsubj chante/chanter/VERB/0/root et/et/CCONJ/4/cc danse/danser/VERB/2/conj": "subj chanter paul, subj danser paul, et chanter danser",
    "Paul/Paul/PROPN/2/nsubj veut/vouloir/VERB/0/root pas/pas/ADV/2/advmod/Polarity=Neg partir/partir/VERB/2/xcomp": "subj vouloir paul, neg vouloir pas, comp vouloir partir, subj partir paul",
    "Paul/Paul/PROPN/4/nsubj est/être/AUX/4/cop à/à/ADP/4/case Nice/Nice/PROPN/0/root": "à paul nice",
    "Il/il/PRON/2/nsubj part/partir/VERB/0/root si/si/SCONJ/6/mark elle/elle/PRON/6/nsubj est/être/AUX/6/cop prête/prêt/ADJ/2/advcl": "subj partir il, si partir prêt, subj prêt elle",
    "Le/le/DET/2/det pont/pont/NOUN/4/nsubj:pass est/être/AUX/4/aux:pass bâti/bâtir/VERB/0/root par/par/ADP/6/case Paul/Paul/PROPN/4/obl": "obj bâtir pont, subj bâtir paul",
    "Paul/Paul/PROPN/3/nsubj est/être/AUX/3/aux passé/passer/VERB/0/root/VerbForm=Part par/par/ADP/5/case Nice/Nice/PROPN/3/obl": "subj passer paul, par passer nice",
}
SOLD = "It/it/PRON/3/nsubj:pass was/be/AUX/3/aux:pass sold/sell/VERB/0/root by/by/ADP/5/case"
# Each with the subjects that it gives.
BY_PHRASES = {
    f"{SOLD} Ann/Ann/PROPN/3/obl": "sell ann",
    f"{SOLD} Ann/Ann/PROPN/3/obl by/by/ADP/7/case noon/noon/NOUN/3/obl": "sell ann",
    f"{SOLD} Ann/Ann/PROPN/3/obl:agent by/by/ADP/7/case Rome/Rome/PROPN/3/obl": "sell ann",
    f"{SOLD} Ann/Ann/PROPN/3/obl by/by/ADP/7/case Nice/Nice/PROPN/3/obl": "",
    f"{SOLD} 1990/1990/NUM/3/obl": "",
    f"{SOLD} mistake/mistake/NOUN/3/obl": "",
    f"{SOLD} Easter/Easter/PROPN/3/obl:tmod": "",
    "Ann/Ann/PROPN/2/nsubj sat/sit/VERB/0/root by/by/ADP/4/case Bob/Bob/PROPN/2/obl": "sit ann",
    "Cars/car/NOUN/0/root sold/sell/VERB/1/acl by/by/ADP/4/case Ann/Ann/PROPN/2/obl": "sell ann",
    "Cars/car/NOUN/0/root standing/stand/VERB/1/acl by/by/ADP/4/case Ann/Ann/PROPN/2/obl": "",
    f"{SOLD} Bob/Bob/PROPN/3/obl and/and/CCONJ/7/cc hit/hit/VERB/3/conj/VerbForm=Part by/by/ADP/9/case Ann/Ann/PROPN/7/obl": "sell bob, hit ann",
}
ENGLISH = [
    "Ann/Ann/PROPN/2/nsubj bought/buy/VERB/0/root cars/car/NOUN/2/obj",
    "Cars/car/NOUN/3/nsubj:pass were/be/AUX/3/aux:pass purchased/purchase/VERB/0/root by/by/ADP/5/case Ann/Ann/PROPN/3/obl:agent",
]


def text_of(sentence):
    return " ".join(word.split("/")[0] for word in sentence.split())


def write(path, sentences, header=""):
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), 1):
            form, lemma, pos, head, dep, feats = [*word.split("/"), "_"][:6]
            lines.append(
                "\t".join([str(number), form, lemma, pos, "_", feats, head, dep, "_", "_"])
            )
        lines.append("")
    path.write_text(header + "\n".join(lines), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def french(tmp_path_factory):
    folder, texts = tmp_path_factory.mktemp("french"), [*map(text_of, FRENCH)]
    pairs = [{"id": text, "text": text, "hypothesis": texts[2]} for text in texts]
    pairs.append({"id": "two", "text": f"{texts[0]}\n{texts[1]}", "hypothesis": texts[2]})
    workspace = Workspace(folder / "fr.duckdb")
    workspace.build_db(
        pairs, parser=write(folder / "fr.conllu", FRENCH, "# lang = fr\n"), systems="dep"
    )
    return workspace


@pytest.mark.parametrize("sentence", FRENCH, ids=text_of)
def test_triplets(french, sentence):
    query = "select label, head, dependent from triplets where side = 'text' and pair_id = $id"
    found = {" ".join(row.values()) for row in french.sql(query, {"id": text_of(sentence)})}
    assert found == set(FRENCH[sentence].split(", "))


def test_a_text_may_be_several_sentences(french):
    assert french.explain("data", "two").score == 1
    assert french.sql("select max(sentence) as n from tokens where pair_id = 'two'")[0]["n"] == 2


@pytest.mark.slow
def test_english_parses_get_wordnet_and_every_system(tmp_path):
    workspace, parses = Workspace(), write(tmp_path / "en.conllu", ENGLISH)
    pair = {"text": text_of(ENGLISH[0]), "hypothesis": text_of(ENGLISH[1]), "label": "yes"}
    systems = ["dep", "graph", "evidence"]
    metrics = workspace.build_db([pair], parser=parses, language="en", systems=systems)
    assert [row["accuracy"] for row in metrics] == [1, 1, 1]


@pytest.mark.slow
def test_a_plain_obl_is_the_agent_only_where_it_can_be(workspace, tmp_path):
    pairs = [{"id": text, "t": text, "h": text} for text in map(text_of, BY_PHRASES)]
    parses = write(tmp_path / "en.conllu", BY_PHRASES, "# lang = en\n")
    workspace.build_db(pairs, parser=parses, systems="dep")
    found = {pair["id"]: set() for pair in pairs}
    for row in workspace.sql("from triplets where dataset = 'data' and label = 'subj'"):
        found[row["pair_id"]].add(f"{row['head']} {row['dependent']}")
    assert found == {text_of(s): set(own.split(", ")) - {""} for s, own in BY_PHRASES.items()}


@pytest.mark.parametrize("lemma", ["", " ", "_"])
def test_a_missing_lemma_is_the_form_with_one_warning(judge, tmp_path, caplog, lemma):
    parses = write(tmp_path / "en.conllu", [ENGLISH[0] + " ././PUNCT/2/punct"], "# lang = en\n")
    text = parses.read_text().replace("\tbuy\t", f"\t{lemma}\t").replace(".\t.", ".\t_")
    parses.write_text(text)
    assert judge("Ann bought cars.", "Ann bought cars.", "dep", parser=parses).score == 1
    assert caplog.text.count("line 3, has no lemma. ") == 1
    assert Treebank(parses).sentences[0].words[1].lemma == "bought"


@pytest.mark.parametrize(
    ("sentence", "header", "message"),
    [
        (ENGLISH[0], "", "--language"),
        (ENGLISH[0], "# lang = en\n", "no parse of 'Bob'"),
        ("Ann/Ann/PROPN/2/sb ran/run/VERB/0/root", "# lang = en\n", "not those of Universal.*sb"),
        ("Ann/Ann/PROPN/2/nsubj ran/run/VERB/1/root", "# lang = en\n", "form no tree"),
        (ENGLISH[0], "# lang = en\nAnn\tran\n", "line 2, is not CoNLL-U"),
    ],
)
def test_a_faulty_file_gets_its_cause(workspace, tmp_path, sentence, header, message):
    parses = write(tmp_path / "bad.conllu", [sentence], header)
    with pytest.raises(ToolkitError, match=message):
        workspace.build_db([{"text": "Bob", "hypothesis": "Bob"}], parser=parses, systems="dep")
    assert len(workspace.sql("from datasets")) == 1


def test_an_endless_line_is_refused(tmp_path):
    (tmp_path / "a.conllu").write_text("# text = " + "a" * 1_000_000)
    with pytest.raises(ToolkitError, match="1,000,000 characters, the limit"):
        Workspace().build_db(
            [{"t": "a", "h": "a"}], parser="a.conllu", language="fr", systems="dep"
        )


@pytest.mark.slow
def test_english_words_leave_a_french_run_as_it_is(tmp_path):
    sentence = next(iter(FRENCH))
    write(tmp_path / "a.conllu", [sentence])
    workspace, pair = Workspace(), dict.fromkeys("th", text_of(sentence))
    workspace.build_db([pair], parser="a.conllu", language="fr", systems="dep")
    workspace.sql("insert into user_words values ('negator', 'hardly')", write=True)
    assert len(workspace.sql("from predictions")) == 1
