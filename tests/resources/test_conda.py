"""Downloads from a channel on loopback."""

import asyncio
import hashlib
import json
import signal
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from rattler import Gateway
from rattler.package_streaming import download_to_writer

from toolkit import ToolkitError
from toolkit.resources import conda

CONTENT = b"the whole package"
INDEX = {
    "info": {"subdir": "noarch"},
    "packages": {},
    "packages.conda": {
        f"thing-{version}-0.conda": {
            **{"name": "thing", "version": version, "build": "0", "build_number": 0},
            **{"depends": [], "subdir": "noarch", "size": len(CONTENT)},
            "sha256": hashlib.sha256(CONTENT).hexdigest(),
        }
        for version in ("2", "10", "9")
    },
}


class Channel(BaseHTTPRequestHandler):
    """Meets each request for the index or a package with the next of the server's mishaps."""

    def do_GET(self):
        kind = {"json": "index", "conda": "package"}.get(self.path.rpartition(".")[2])
        if kind is None:
            return self.send_error(404)
        mishap = (self.server.mishaps[kind] or [None]).pop(0)
        if mishap == "busy":
            return self.send_error(503)
        if mishap == "ctrl-c":
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        if mishap in ("silent", "ctrl-c"):
            return self.server.is_over.wait()
        body = json.dumps(INDEX).encode() if kind == "index" else CONTENT
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        with suppress(ConnectionError):
            return self.send_body(body, mishap)

    def send_body(self, body, mishap):
        if mishap == "slow":
            for byte in body:
                self.wfile.write(bytes([byte]))
                time.sleep(0.08)
        elif mishap in ("cut", "stalled"):
            self.wfile.write(body[:5])
            self.server.is_over.wait(None if mishap == "stalled" else 0)
        else:
            self.wfile.write(body.upper() if mishap == "altered" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def mishaps(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Channel) as server:
        server.mishaps, server.is_over = {"index": [], "package": []}, threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.setenv(name, "127.0.0.1")
        monkeypatch.setattr(conda, "CHANNEL", f"http://127.0.0.1:{server.server_port}/channel")
        monkeypatch.setattr(conda, "Gateway", Gateway)
        monkeypatch.setattr(conda.package_streaming, "download_to_writer", download_to_writer)
        monkeypatch.setattr(conda, "_PAUSES", (0, 0))
        yield server.mishaps
        server.is_over.set()
        server.shutdown()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(conda, "_SILENT_SECONDS", 0.7)


def test_the_newest_version_is_taken_even_inside_an_event_loop(mishaps, tmp_path):
    async def notebook_cell():
        return conda.download("thing", "noarch", tmp_path)

    archive = asyncio.run(notebook_cell())
    assert (archive.name, archive.read_bytes()) == ("thing-10-0.conda", CONTENT)


def test_no_such_package(mishaps, tmp_path):
    assert conda.download("other", "noarch", tmp_path) is None


@pytest.mark.parametrize("planned", [["busy", "cut"], ["silent"], ["stalled"]], ids=str)
def test_a_failed_download_is_tried_again(mishaps, impatient, tmp_path, caplog, planned):
    mishaps["package"] += planned
    assert conda.download("thing", "noarch", tmp_path).read_bytes() == CONTENT
    assert caplog.text.count("Trying again") >= len(planned)


@pytest.mark.slow
def test_a_slow_download_is_not_cut_off(mishaps, impatient, tmp_path):
    mishaps["package"] += ["slow"] * 3
    assert conda.download("thing", "noarch", tmp_path).read_bytes() == CONTENT


@pytest.mark.slow
def test_an_index_that_never_comes_is_given_up(mishaps, tmp_path, monkeypatch):
    monkeypatch.setattr(conda, "_INDEX_SECONDS", 0.2)
    mishaps["index"] += ["silent"] * 3
    with pytest.raises(ToolkitError, match=r"does not answer\. Check the network"):
        conda.download("thing", "noarch", tmp_path)


@pytest.mark.parametrize(
    ("planned", "words"), [(["altered"], "checksum"), (["busy"] * 3, "503.*Check the network")]
)
def test_a_bad_download_is_refused(mishaps, tmp_path, planned, words):
    mishaps["package"] += planned
    with pytest.raises(ToolkitError, match=words):
        conda.download("thing", "noarch", tmp_path)


def test_ctrl_c_does_not_wait_for_the_download(mishaps, tmp_path):
    mishaps["package"] += ["ctrl-c"]
    before, started = signal.signal(signal.SIGINT, signal.default_int_handler), time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        conda.download("thing", "noarch", tmp_path)
    signal.signal(signal.SIGINT, before)
    assert time.monotonic() - started < 10
