"""Downloads from a stand-in for the channel."""

import asyncio
import hashlib
from types import SimpleNamespace

import pytest

from toolkit import ToolkitError
from toolkit.resources import conda


@pytest.fixture
def channel(monkeypatch):
    """Maps each version that is offered to what its download gives."""
    served = {}

    def record(version):
        return SimpleNamespace(
            name=SimpleNamespace(source="thing"),
            version=version,
            build_number=0,
            file_name=f"thing-{version}.conda",
            url=version,
            size=5,
            sha256=hashlib.sha256(b"whole").digest(),
        )

    async def query(*_):
        return [[record(version) for version in served]]

    async def download_to_writer(_client, version, writer):
        if isinstance(served[version], Exception):
            raise served[version]
        writer.write(served[version])

    monkeypatch.setattr(conda, "Gateway", lambda **_: SimpleNamespace(query=query))
    monkeypatch.setattr(conda.package_streaming, "download_to_writer", download_to_writer)
    return served


def test_the_newest_version_is_taken_even_inside_an_event_loop(channel, tmp_path):
    async def notebook_cell():
        return conda.download("thing", "noarch", tmp_path)

    channel.update({1: b"older", 3: b"whole", 2: b"older"})
    assert asyncio.run(notebook_cell()).read_bytes() == b"whole"


def test_no_such_package(channel, tmp_path):
    assert conda.download("thing", "noarch", tmp_path) is None


@pytest.mark.parametrize(
    ("answer", "words"), [(b"who", "checksum"), (RuntimeError("reset"), "reset. Check the network")]
)
def test_a_bad_download_is_refused(channel, tmp_path, answer, words):
    channel[1] = answer
    with pytest.raises(ToolkitError, match=words):
        conda.download("thing", "noarch", tmp_path)
