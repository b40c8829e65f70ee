"""What chat APIs and evaluation harnesses write, read with no other code."""

import json

import pytest

from tests.importing.given import GOLDS, IDS, PAIRS, SAID, C, E, N, json_lines, shuffled
from toolkit.errors import ToolkitError

CHOICES = {E: "True", N: "Neither", C: "False"}
LETTERS = {N: "A", C: "B", E: "C"}
REPLIES = [f"Let me see.\nAnswer: {said}" for said in SAID]


def completion(text):
    message = {"role": "assistant", "content": text, "refusal": None}
    return {"id": "c1", "object": "chat.completion", "choices": [{"index": 0, "message": message}]}


def response(text):
    said = {"type": "message", "content": [{"type": "output_text", "text": text}]}
    output = [{"type": "reasoning", "summary": []}, said]
    return {"id": "r1", "object": "response", "output": output, "text": {"format": {}}}


def message(text):
    thought = {"type": "thinking", "thinking": "Answer: entailment"}
    return {"id": "m1", "type": "message", "content": [thought, {"type": "text", "text": text}]}


def tool_use(text):
    call = {"type": "tool_use", "name": "judge", "input": {"label": text.split()[-1]}}
    return {"id": "m1", "type": "message", "content": [call]}


def openai(body):
    return {"id": "b1", "response": {"status_code": 200, "body": body}, "error": None}


def anthropic(body):
    return {"result": {"type": "succeeded", "message": body}}


def batch(wrap, shape):
    return [{"custom_id": i} | wrap(shape(text)) for i, text in zip(IDS, REPLIES, strict=True)]


@pytest.mark.parametrize(
    ("wrap", "shape"),
    [(openai, completion), (openai, response), (anthropic, message), (anthropic, tool_use)],
)
def test_a_batch_or_its_bare_replies(matched, wrap, shape):
    assert matched(json_lines(shuffled(batch(wrap, shape))), "named") == SAID
    assert matched(json_lines(map(shape, REPLIES)), "named") == SAID


def test_a_batch_by_dotted_paths(matched):
    paths = {"id_column": "custom_id", "label_column": "response.body.choices.0.message.content"}
    assert matched(batch(openai, completion), "named", "rationale", **paths) == REPLIES


@pytest.mark.parametrize(
    ("wrap", "shape", "failure"),
    [
        (openai, completion, {"response": None, "error": {"message": "Answer: yes"}}),
        (openai, completion, openai({"error": {"message": "No, too long."}})),
        (anthropic, message, {"result": {"type": "expired"}}),
    ],
)
def test_a_failed_request_is_a_bad_row(matched, wrap, shape, failure):
    rows = [{"custom_id": IDS[0]} | failure, *batch(wrap, shape)[1:]]
    with pytest.raises(ToolkitError, match=r"row 1: (it has no prediction|the request failed)"):
        matched(rows, "named")
    assert matched(rows, "named", skip_bad=True) == [None, *SAID[1:]]


def test_a_text_generation_pipeline(matched):
    asked = {"role": "user", "content": "Say entailment or neutral."}
    chats = [[asked, {"role": "assistant", "content": text}] for text in REPLIES]
    assert matched([[{"generated_text": chat}] for chat in chats]) == SAID


def sample(place, results, **fields):
    pair = PAIRS[place]
    return {
        "doc_id": place,
        "doc": pair | {"label": 7},
        "target": CHOICES[pair["label"]],
        "resps": [[each] for each in results],
        "filtered_resps": results,
        "filter": "none",
    } | fields


def scored(place, **fields):
    likelihoods = [["-0.5" if each == SAID[place] else "-2.5", "False"] for each in CHOICES]
    return sample(place, likelihoods, **fields)


REQUESTS = [["Is it so?", f" {choice}"] for choice in CHOICES.values()]
NAMED_REQUESTS = {f"gen_args_{n}": {"arg_0": a, "arg_1": b} for n, (a, b) in enumerate(REQUESTS)}


@pytest.mark.parametrize(
    ("fields", "options"),
    [
        ({}, {"labels": [E, N, C]}),
        ({"doc": {}}, {"labels": [E, N, C]}),
        ({"arguments": REQUESTS}, {}),
        ({"arguments": NAMED_REQUESTS}, {}),
    ],
)
def test_log_likelihoods(matched, fields, options):
    rows = json_lines(shuffled([scored(place, **fields) for place in range(6)]))
    assert matched(rows, "named", **options) == SAID


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (lambda n: {"arguments": NAMED_REQUESTS}, "choices True, Neither, False in that order"),
        (lambda n: {"acc": float(n > 0)}, "line 2 as right, so its best choice means neutral"),
        (lambda n: {"target": str([E, N, C].index(GOLDS[n]))}, "differs from the gold label"),
    ],
)
def test_another_order_than_that_of_the_choices_is_refused(matched, fields, message):
    with pytest.raises(ToolkitError, match=message):
        matched([scored(place, **fields(place)) for place in range(6)], labels=[C, E, N])


def requests(choices):
    return [["Is it so?", f" {each}"] for each in choices]


def test_each_row_has_its_own_order_of_choices(matched):
    def row(place, words):
        order = [[E, N, C], [C, E, N], [N, E, C]][place // 2]
        scores = [["-0.5" if each == SAID[place] else "-2.5", "False"] for each in order]
        asked = requests(words[each] for each in order)
        return sample(place, scores, arguments=asked, target=str(order.index(GOLDS[place])))

    assert matched([row(place, CHOICES) for place in range(6)]) == SAID
    rows = [row(place, {E: "sure", N: "open", C: "never"}) for place in range(6)]
    with pytest.raises(ToolkitError, match=r"another order in each row.*--label-map"):
        matched(rows, labels=[E, N, C])
    assert matched(rows, label_map="sure=e,open=n,never=c") == SAID


def test_unconditional_scores_do_not_count(matched):
    rows = [scored(place, arguments=REQUESTS * 2) for place in range(6)]
    for row in rows:
        row["filtered_resps"] += [["-9", "False"], ["-0.1", "False"], ["-9", "False"]]
    assert matched(rows) == SAID


def test_a_task_that_is_scored_only_by_length(read):
    row = sample(0, [["-4", "False"], ["-5", "False"], ["-9", "False"]], arguments=REQUESTS)
    assert read([row | {"acc_norm": 0}])[0].label == N
    assert read([row | {"acc_norm": 0, "acc": 1}])[0].label == E


def test_each_filter_is_a_run(matched):
    rows = [sample(n, ["[invalid]"], filter="strict") for n in range(6)]
    rows += [sample(n, [" False"], filter="loose", resps=[["I say False"]]) for n in range(6)]
    with pytest.raises(ToolkitError, match="--only filter=strict or --only filter=loose"):
        matched(rows)
    with pytest.raises(ToolkitError, match="it has strict, loose"):
        matched(rows, only="filter=lose")
    assert matched(rows, only="filter=loose") == [C] * 6
    assert matched(rows, only="filter=loose", field="rationale") == ["I say False"] * 6


def inspected(place, epoch=1, **fields):
    pair, text = PAIRS[place], f"ANSWER: {LETTERS[SAID[place]]}"
    return {
        "id": place + 1,
        "epoch": epoch,
        "input": f"Premise: {pair['premise']}\nHypothesis: {pair['hypothesis']}",
        "choices": list(LETTERS),
        "target": LETTERS[pair["label"]],
        "output": {
            "model": "m",
            "time": 0.2,
            "tokens": 9,
            "choices": [{"message": {"content": text}}],
        },
        "scores": {"choice": {"value": "C"}},
        "metadata": {},
    } | fields


def log(samples):
    return json.dumps({"version": 2, "status": "success", "eval": {}, "samples": samples}, indent=2)


def test_an_inspect_log(matched):
    samples = [inspected(place) for place in range(6)]
    assert matched(log(samples)) == matched(samples) == SAID
    free = [
        inspected(n, choices=None, target=GOLDS[n], output={"completion": REPLIES[n]})
        for n in range(6)
    ]
    assert matched(log(free), field="rationale") == REPLIES


def test_each_epoch_is_a_run(matched):
    samples = [inspected(n) for n in range(6)]
    samples += [inspected(n, 2, output={"completion": "C"}) for n in range(6)]
    with pytest.raises(ToolkitError, match="--only epoch=1 or --only epoch=2"):
        matched(log(samples))
    assert matched(log(samples), only="epoch=2") == [E] * 6


def test_samples_that_were_numbered_after_a_shuffle(matched):
    samples = shuffled([inspected(n, metadata=PAIRS[n]) for n in range(6)])
    samples = [each | {"id": n} for n, each in enumerate(samples, 1)]
    assert matched(samples, id_column="none") == SAID
    with pytest.raises(ToolkitError, match=r"by id.*input holds the sentences of pair 3"):
        matched([each | {"metadata": {}} for each in samples])


def test_a_packed_inspect_log_says_how_to_unpack_it(matched, tmp_path):
    with pytest.raises(ToolkitError, match="inspect log dump"):
        matched(tmp_path / "run.eval")


def test_real_logs_are_read_to_their_replies(read, public_data):
    """They are not on entailment, so their choices are given labels here."""
    path = public_data / "logs/inspect_log.json"
    samples = json.loads(path.read_text())["samples"]
    said = [s["choices"]["ABCD".index(s["scores"]["choice"]["answer"])] for s in samples]
    found = read(path, label_map={said[1]: N}, skip_bad=True)
    assert [(each.pair_id, each.label) for each in found] == [("1", None), ("2", N), ("3", None)]
    with pytest.raises(ToolkitError, match=r"line 1: the reply states no label: '1\. The graph"):
        read(public_data / "logs/lm_eval_samples.jsonl")
