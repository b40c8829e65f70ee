"""Tiny models with random weights, against what transformers gives for one pair at a time."""

import shutil
from pathlib import Path

import pytest

from toolkit import ToolkitError, Workspace
from toolkit.systems.neural import encoder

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


def saved(folder, kind="bert", names=NLI, *, seed=0, pad=1, tokenizer=None):
    """`tokenizer` holds its options, or is False to leave it out."""
    torch.manual_seed(seed)
    config = transformers.AutoConfig.for_model(
        kind,
        **SIZES.get(kind, ENCODER),
        **{"vocab_size": len(WORDS), "initializer_range": 0.5, "pad_token_id": pad},
        id2label=dict(enumerate(names)),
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
            model_max_length=LIMIT,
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


def test_answers_of_no_known_commit_are_kept_and_the_signature_says_so(publish):
    first = publish(1)
    built("old", PAIRS[:1], "lab/tiny")
    Workspace().sql("update _store.answers set hub_commit = null", write=True)
    second = publish(2)
    kept, *new = scores(built("new", PAIRS, "lab/tiny"))
    assert [kept] == expected(first, PAIRS[:1])
    assert new == expected(second, PAIRS[1:])
    assert f"|commit:{'2' * 40}+unrecorded|" in signature("new")
