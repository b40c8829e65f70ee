"""A user's VerbOcean file and LSA corpus."""

import pytest

from toolkit.errors import ToolkitError
from toolkit.lexicon import lsa, verbocean


@pytest.fixture(autouse=True)
def _empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("TOOLKIT_CACHE", str(tmp_path / "cache"))


def test_verbocean_is_named_by_its_relations(tmp_path):
    (tmp_path / "a").write_text("# note\nwalk [similar] amble :: 9.5\nrun [similar] jog :: 8\n")
    (tmp_path / "b").write_text("Run [similar] jog :: 1\r\n\r\nwalk [similar] amble :: 2")
    (tmp_path / "c").write_text("run [similar] jog :: 8")
    a, b, c = (verbocean.keep(tmp_path / name) for name in "abc")
    assert a == b != c


@pytest.mark.parametrize(
    ("read", "content", "message"),
    [
        (verbocean.keep, None, "Cannot read"),
        (verbocean.keep, "# only a note", "no relations"),
        (verbocean.keep, "run [similar] jog :: 8\nrun jog", "line 2"),
        (lsa.space_of, None, "Cannot read"),
        (lsa.space_of, "", "too small"),
        (lsa.space_of, "one short line", "too small"),
    ],
)
def test_an_unfit_file_is_refused(tmp_path, read, content, message):
    if content is not None:
        (tmp_path / "file").write_text(content)
    with pytest.raises(ToolkitError, match=message):
        read(tmp_path / "file")


def test_words_that_occur_together_lie_together(tmp_path):
    topics = ["piano cloud", "fork lamp", "goat brick", "wool tram", "salt kite", "fern coin"]
    (tmp_path / "corpus.txt").write_text("\n".join(topics * 4))
    vector = lsa.lookup(lsa.space_of(tmp_path / "corpus.txt"))
    assert vector("pianos") == pytest.approx(vector("cloud"), abs=1e-5)
    assert vector("piano") @ vector("goat") == pytest.approx(0, abs=1e-5)
    assert vector("zebra") is None


def test_a_lost_space_says_how_to_rebuild_it():
    with pytest.raises(ToolkitError, match="--lsa-corpus"):
        lsa.lookup("lost")
