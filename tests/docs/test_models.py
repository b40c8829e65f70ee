"""The examples of docs/models.md, with a mock of a chat endpoint on the loopback address."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.docs.harness import follow
from tests.test_docs import DOCS
from toolkit import Workspace

REPLIES = [
    "The text says so.\nAnswer: **Entailment**.",
    "I cannot tell.",
    "It may.\nAnswer: neutral",
]


class Chat(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.faults:
            self.send_error(self.server.faults.pop())
            return
        message = {"role": "assistant", "content": REPLIES[len(self.server.requests)]}
        self.server.requests.append((self.path, self.headers["Authorization"], asked))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": message}]}).encode())


@pytest.fixture
def endpoint():
    with HTTPServer(("127.0.0.1", 0), Chat) as server:
        server.requests, server.faults = [], [429, 503]
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def followed(folder, endpoint, *, neural=False):
    environment = {
        "OPENAI_BASE_URL": f"http://127.0.0.1:{endpoint.server_port}/v1",
        "OPENAI_API_KEY": "made-up",
        "no_proxy": "127.0.0.1",
    }
    follow(DOCS / "models.md", folder, environment=environment, neural=neural)
    return Workspace(folder / "entailment.duckdb")


def test_the_examples_work(tmp_path, endpoint):
    workspace = followed(tmp_path, endpoint)
    rows = workspace.sql(
        "from predictions join pairs using (dataset, pair_id) where system = 'chat' order by pair_id"
    )
    assert [(row["label"], row["rationale"]) for row in rows] == [
        *zip(["entailment", None, "neutral"], REPLIES, strict=True)
    ]
    assert endpoint.faults == []
    for row, (path, key, asked) in zip(rows, endpoint.requests, strict=True):
        assert (path, key) == ("/v1/chat/completions", "Bearer made-up")
        assert f"Hypothesis: {row['hypothesis']}\n" in asked["messages"][0]["content"]


def test_the_neural_example_works(tmp_path, endpoint):
    pytest.importorskip("torch")
    workspace = followed(tmp_path, endpoint, neural=True)
    decisions = [workspace.explain("dev", pair_id, "minilm") for pair_id in (1, 3)]
    assert [each.label for each in decisions] == ["entailment", "contradiction"]
    assert all(0.5 < each.confidence < 1 for each in decisions)
