"""Tiny models with random weights, against what transformers gives for one pair at a time."""

import shutil
from functools import partial
from pathlib import Path

import duckdb
import pytest

from toolkit import ToolkitError, Workspace
from toolkit.systems.neural import encoder, speed

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
tokenizers = pytest.importorskip("tokenizers")

WORDS = ["<s>", "<pad>", "</s>", "<unk>", "a", "dog", "cat", "runs", "sleeps", "fast", "the"]
LIMIT = 20  # tokens, of which four are marks
NLI = ("entailment", "neutral", "contradiction")
ENCODER = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
SIZES = {
    "bart": {
        **{"d_model": 8, "init_std": 0.5},
        **{
            f"{side}_{size}": 1
            for side in ("encoder", "decoder")
            for size in ("layers", "attention_heads")
        },
    },
    "gpt2": {**ENCODER, "bos_token_id": 0, "eos_token_id": 2},
}
PAIRS = [("the dog runs fast", "a dog runs"), ("a cat", "cat sleeps"), ("the cat runs", "a dog")]


def saved(folder, kind="bert", names=NLI, *, seed=0, pad=1, tokenizer=None, limit=LIMIT, **more):
    """`tokenizer` holds its options, or is False to leave it out."""
    torch.manual_seed(seed)
    config = transformers.AutoConfig.for_model(
        kind,
        **SIZES.get(kind, ENCODER),
        **{"vocab_size": len(WORDS), "initializer_range": 0.5, "pad_token_id": pad},
        id2label=dict(enumerate(names)),
        **more,
    )
    transformers.AutoModelForSequenceClassification.from_config(config).save_pretrained(folder)
    if tokenizer is not False:
        words = tokenizers.Tokenizer(
            tokenizers.models.WordLevel({word: n for n, word in enumerate(WORDS)}, "<unk>")
        )
        words.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
        words.post_processor = tokenizers.processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
        transformers.PreTrainedTokenizerFast(
            tokenizer_object=words,
            **{
                "eos_token": "</s>",
                "unk_token": "<unk>",
                "pad_token": "<pad>",
                **(tokenizer or {}),
            },
            **({"model_max_length": limit} if limit else {}),
            model_input_names=["input_ids", "attention_mask"],
        ).save_pretrained(folder)
    return str(Path(folder).resolve())


def logits(folder, pairs):
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder)
    marked = (f"<s> {text} </s> </s> {hypothesis} </s>".split() for text, hypothesis in pairs)
    inputs = (torch.tensor([[WORDS.index(word) for word in each]]) for each in marked)
    return torch.cat([model(each).logits for each in inputs]).detach()


def expected(folder, pairs):
    return pytest.approx(logits(folder, pairs).softmax(-1)[:, 0].tolist(), abs=1e-5)


def answered(folder, pairs, labels=None):
    rows = encoder.Encoder(folder, labels, None).classify(*map(list, zip(*pairs, strict=True)))
    return [row["p_entailment"] for row in rows]


def built(name, pairs, model):
    rows = [{"text": text, "hypothesis": hypothesis} for text, hypothesis in pairs]
    Workspace().build_db(rows, name=name, systems="neural", model=model)
    query = "from predictions where dataset = $name order by position"
    return Workspace().sql(query, {"name": name})


def signature(name):
    query = "select signature from runs where dataset = $name and not outdated"
    return Workspace().sql(query, {"name": name})[0]["signature"]


@pytest.mark.parametrize("kind", ["bert", "roberta", "deberta-v2", "xlm-roberta", "bart", "gpt2"])
def test_a_folder_without_tokenizer_files_is_refused(kind):
    with pytest.raises(ToolkitError, match="tokenizer's files"):
        answered(saved("model", kind, tokenizer=False), PAIRS)


@pytest.mark.parametrize(
    ("pad", "tokenizer"),
    [(None, {"pad_token": None}), (None, {}), (3, {}), (1, {"padding_side": "left"}), (1, {})],
    ids=["none", "the tokenizer's alone", "two that differ", "on the left", "agreed"],
)
def test_a_decoder_answers_alike_whatever_its_pad_token(pad, tokenizer):
    folder = saved("model", "gpt2", pad=pad, tokenizer=tokenizer)
    assert answered(folder, PAIRS) == expected(folder, PAIRS)


def test_bart_takes_a_text_that_holds_its_separator():
    folder, pairs = saved("model", "bart"), [PAIRS[0], ("a dog </s> runs", "a cat"), PAIRS[1]]
    assert answered(folder, pairs) == expected(folder, pairs)


def test_one_logit_is_the_log_odds_of_the_second_label():
    folder = saved("model", names=["LABEL_0"])
    chances = logits(folder, PAIRS).sigmoid()[:, 0]
    for labels, wanted in [
        (("not_entailment", "entailment"), chances),
        (("entailment", "not_entailment"), 1 - chances),
    ]:
        assert answered(folder, PAIRS, labels) == pytest.approx(wanted.tolist(), abs=1e-5)


def test_labels_at_odds_with_the_models_own_are_refused():
    with pytest.raises(ToolkitError, match="but --labels says"):
        answered(saved("model"), PAIRS, NLI[::-1])


def test_the_text_is_cut_and_a_hypothesis_only_with_a_warning(caplog):
    folder, long = saved("model"), "the dog runs fast " * 3 + "a cat sleeps"
    rows = built("long", [("a dog runs", long), ("a", long), ("a", f"{long} fast")], folder)
    assert [row["score"] for row in rows[:2]] == expected(folder, [("a", long)] * 2)
    assert [row["truncated"] for row in rows] == [True, False, True]
    assert [row["rationale"] for row in rows] == [None, None, encoder.CUT_HYPOTHESIS]
    assert "In 1 of those the hypothesis alone is too long" in caplog.text
    assert "commit" not in signature("long")


@pytest.mark.parametrize(
    ("kind", "positions", "stated", "limit"),
    [
        ("bert", 24, None, 24),
        ("bert", 24, 512, 24),
        ("bert", 24, 20, 20),
        ("bert", 600, None, 600),
        ("roberta", 24, None, 22),
        ("roberta", 24, 24, 22),
        ("xlm-roberta", 24, 512, 22),
        ("mpnet", 24, None, 22),
        ("bart", 24, 512, 24),
        ("gpt2", 24, None, 24),
    ],
)
def test_a_pair_is_cut_to_what_the_model_has_positions_for(kind, positions, stated, limit):
    folder = saved("model", kind, limit=stated, max_position_embeddings=positions)
    fitting = "dog " * (limit - 5)
    rows = encoder.Encoder(folder, None, None).classify([fitting, f"{fitting} cat"], ["a", "a"])
    assert [row["truncated"] for row in rows] == [False, True]
    assert [row["p_entailment"] for row in rows] == expected(folder, [(fitting, "a")] * 2)


@pytest.fixture
def _with_bfloat16(monkeypatch):
    monkeypatch.setattr(speed, "native_precision", lambda: speed.BFLOAT16)


@pytest.mark.usefixtures("_with_bfloat16")
def test_the_first_deberta_gets_float32(judge):
    folder = saved("model", "deberta", pooler_hidden_size=8, relative_attention=True)
    assert [judge(*PAIRS[0], model=folder).score] == expected(folder, PAIRS[:1])
    assert scores(built("few", PAIRS, folder)) == expected(folder, PAIRS)
    assert "bfloat16" not in signature("few")
    with pytest.raises(ToolkitError, match=r"fails in bfloat16.*--precision float32"):
        Workspace().score("neural", model=folder, precision="bfloat16")


@pytest.mark.usefixtures("_with_bfloat16")
@pytest.mark.parametrize(("word", "sign"), [("<s>", ")|toolkit"), ("fast", "bfloat16)|float32:1|")])
def test_output_that_is_no_number_is_computed_again_in_float32(monkeypatch, word, sign):
    def overflow(model, arguments, named, output):
        if WORDS.index(word) in named["input_ids"]:
            output.logits[:] = torch.nan

    def prepared(model, precision, plain=speed.prepared):
        if precision == speed.BFLOAT16:
            model.register_forward_hook(overflow, with_kwargs=True)
        return plain(model, precision)

    monkeypatch.setattr(speed, "prepared", prepared)
    encoder.load.cache_clear()
    folder = saved("model")
    assert scores(built("one", PAIRS[:1], folder)) == expected(folder, PAIRS[:1])
    assert sign in signature("one")
    assert ("bfloat16" in signature("one")) == ("bfloat16" in sign)


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Moves the main branch of `lab/tiny` to a new commit, in a hub cache of the test's own."""
    monkeypatch.setenv("TOOLKIT_OFFLINE", "1")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(transformers.utils.hub, "TRANSFORMERS_CACHE", str(tmp_path), raising=False)
    repository = tmp_path / "models--lab--tiny"
    (repository / "refs").mkdir(parents=True)

    def commit(digit):
        (repository / "refs" / "main").write_text(str(digit) * 40)
        encoder.load.cache_clear()
        return saved(repository / "snapshots" / (str(digit) * 40), seed=digit)

    return commit


def scores(rows):
    return [row["score"] for row in rows]


def test_a_database_stays_with_the_commit_that_first_answered(publish):
    first = publish(1)
    built("old", PAIRS[:1], "lab/tiny")
    second = publish(2)
    assert scores(built("new", PAIRS, "lab/tiny")) == expected(first, PAIRS)
    assert all(f"|commit:{'1' * 40}|" in signature(name) for name in ("old", "new"))

    assert scores(built("new", PAIRS, "lab/tiny@main")) == expected(second, PAIRS)
    assert f"|commit:{'2' * 40}|" in signature("new")

    shutil.rmtree(first)
    with pytest.raises(ToolkitError, match=f"from commit {'1' * 40}.*--model lab/tiny@COMMIT"):
        built("more", [("a dog", "a cat")], "lab/tiny")


def test_commands_that_store_nothing_keep_to_the_stored_commit_and_precision(publish, monkeypatch):
    first, workspace = publish(1), Workspace()
    built("old", PAIRS[:1], "lab/tiny")
    publish(2)
    monkeypatch.setattr(speed, "native_precision", lambda: speed.BFLOAT16)
    before = workspace.path.read_bytes()
    judge = partial(workspace.judge, model="lab/tiny")
    assert [judge(*PAIRS[1]).score] == expected(first, PAIRS[1:2])
    (hit,) = workspace.search("the dog runs", model="lab/tiny")
    assert [hit["system_score"]] == expected(first, [(PAIRS[0][0], "the dog runs")])
    read, commits = encoder._read, []
    monkeypatch.setattr(encoder, "_read", lambda *a: commits.append(a[1]) or read(*a))
    encoder.load.cache_clear()
    workspace.verify("The dog sleeps.", "The dog runs fast.", model="lab/tiny")
    judge(*PAIRS[1], precision="bfloat16")
    assert commits == ["1" * 40] * 2

    monkeypatch.delattr(encoder, "load")
    assert [judge(*PAIRS[0]).score] == expected(first, PAIRS[:1])
    assert workspace.search(PAIRS[0][1], model="lab/tiny")
    assert workspace.path.read_bytes() == before


def test_a_database_that_cannot_be_read_leads_to_no_other_commit(publish):
    publish(1)
    built("old", PAIRS[:1], "lab/tiny")
    publish(2)
    workspace = Workspace()
    with duckdb.connect(workspace.path, config={"threads": 1}) as holder:
        with pytest.raises(ToolkitError, match=r"locked.*the model's commit"):
            workspace.judge(*PAIRS[1], model="lab/tiny")
        holder.execute("update _store.alembic_version set version_num = '0005'")
    with pytest.raises(ToolkitError, match=r"toolkit migrate.*the model's commit"):
        workspace.verify("The dog sleeps.", "The cat runs fast.", system="hybrid")


def test_a_hybrid_has_its_model_asked_about_the_pairs_that_a_dataset_gains():
    folder, workspace = saved("model"), Workspace()
    built("few", PAIRS[:2], folder)
    workspace.score("hybrid")
    rows = [{"text": text, "hypothesis": hypothesis} for text, hypothesis in PAIRS]
    workspace.build_db(rows, name="few", systems="dep", replace=True)
    workspace.score("hybrid")
    assert {(row["coverage"], row["outdated"]) for row in workspace.sql("from runs")} == {
        (1, False)
    }


def test_answers_of_no_known_commit_are_kept_and_the_signature_says_so(publish):
    first = publish(1)
    built("old", PAIRS[:1], "lab/tiny")
    Workspace().sql("update _store.verdicts set hub_commit = null", write=True)
    second = publish(2)
    kept, *new = scores(built("new", PAIRS, "lab/tiny"))
    assert [kept] == expected(first, PAIRS[:1])
    assert new == expected(second, PAIRS[1:])
    assert f"|commit:{'2' * 40}+unrecorded|" in signature("new")
