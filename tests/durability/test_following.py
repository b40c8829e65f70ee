"""What is stored about a pair stays with its sentences when its dataset is loaded anew."""

import random
import shutil

import pytest

from tests.rows import add
from toolkit import ToolkitError, Workspace
from toolkit.building import datasets
from toolkit.db import connection
from toolkit.readers import sources

E, N = "entailment", "neutral"


def pairs(letters, id_column=None, ids=None):
    """A pair for each letter. A capital has the sentences of its small letter, and another label."""
    rows = [
        {"t": f"Box {x.lower()} fell.", "h": "A box fell.", "label": N if x.isupper() else E}
        for x in letters
    ]
    numbered = zip(rows, ids or range(len(rows)), strict=True)
    return [{**row, id_column: n} for row, n in numbered] if id_column else rows


def load(workspace, rows, **options):
    workspace.build_db(rows, name="d", systems="always-true", **options)


@pytest.fixture(scope="module")
def parsed_boxes(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("boxes") / "boxes.duckdb")
    workspace.build_db(pairs("abcdx"), name="boxes", systems="always-true")
    return workspace.path


@pytest.fixture
def own(parsed_boxes, tmp_path):
    return Workspace(shutil.copyfile(parsed_boxes, tmp_path / "own.duckdb"))


def start(workspace, rows, picked):
    """Load pairs, with a run whose score is a pair's place in per cent, and a slice of places."""
    load(workspace, rows, replace=True)
    run = [{"prediction": E, "score": n / 100} for n in range(1, len(rows) + 1)]
    workspace.import_run(run, "d", as_name="mine", replace=True)
    ids = workspace.sql("select pair_id from pairs where dataset = 'd' order by position")
    listed = [ids[place - 1]["pair_id"] for place in picked]
    workspace.add_slice("picked", ids=listed, dataset="d", replace=True)


def state(workspace):
    """For each pair the place that its prediction was made for, and the places of the slice."""
    rows = workspace.sql("""
        select p.position, round(100 * x.score) as place, s.slice is not null as is_picked
        from pairs as p
        left join (from predictions where system = 'mine') as x using (dataset, pair_id)
        left join (from slice_pairs where slice = 'picked') as s using (dataset, pair_id)
        where dataset = 'd' order by p.position
    """)
    assert not any(row["problems"] for row in workspace.check())
    return [row["place"] for row in rows], [row["position"] for row in rows if row["is_picked"]]


@pytest.fixture(scope="module")
def db(parsed_boxes):
    with connection.writing(shutil.copyfile(parsed_boxes, parsed_boxes.with_stem("open"))) as db:
        yield db


def replaced(db, before, after):
    """As `state`, for a slice of the third pair, without the cost of whole commands."""
    with db.transaction(keep=False):
        (old,) = datasets.load(db, sources.read([before], "d"), None)
        add(
            db,
            "predictions",
            "pair_key score",
            [(key, n) for n, key in enumerate(old.pair_keys, 1)],
        )
        third = db.value("select pair_id from _store.pairs where pair_key = ?", old.pair_keys[2])
        add(db, "slice_ids", "slice dataset pair_id", [("picked", "d", third)])
        (new,) = datasets.load(db, sources.read([after], "d"), None, replace=True)
        rows = db.execute(
            "select position, score, slice from _store.pairs left join _store.predictions "
            "using (pair_key) left join _store.slice_ids using (pair_id) where dataset_id = ? order by 1",
            new.id,
        )
    return [score for _, score, _ in rows], [place for place, _, name in rows if name]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "after", "id_column", "places", "picked"),
    [
        ("abcd", "bcd", None, [2, 3, 4], [2]),
        ("abcd", "xdcab", "id", [None, 4, 3, 1, 2], [3]),
        ("abcd", "abd", "id", [1, 2, 4], []),
        ("abcd", "abxd", None, [1, 2, None, 4], []),
        ("abcd", "abxd", "index", [1, 2, None, 4], []),
        ("abcd", "abxd", "id", [1, 2, None, 4], [3]),
        ("abB", "bB", "id", [2, 3], [2]),
        ("abBc", "Bb", None, [3, 2], [1]),
        ("abac", "bac", None, [2, 3, 4], [2]),
        ("abc", "cabc", None, [None, 1, 2, 3], [4]),
    ],
)
def test_a_replacement(db, before, after, id_column, places, picked):
    assert replaced(db, pairs(before, id_column), pairs(after, id_column)) == (places, picked)


@pytest.mark.slow
def test_ids_of_their_own_tell_equal_pairs_apart(db):
    assert replaced(db, pairs("baa", "id", "pqr"), pairs("aab", "id", "rqz")) == ([3, 2, 1], [1])
    assert replaced(db, pairs("abc", "id", "pqr"), pairs("ac", "id", "pz")) == ([1, 3], [2])


@pytest.mark.slow
def test_through_any_shuffles_and_deletions(own, caplog):
    chance, letters = random.Random(1), "abcdxABCDX"
    start(own, pairs(letters), picked=range(1, 6))
    kept = letters
    for size in (9, 6):
        kept = chance.sample(kept, size)
        load(own, pairs(kept), replace=True)
        small = [place for place, x in enumerate(kept, 1) if x.islower()]
        assert state(own) == ([letters.index(x) + 1 for x in kept], small)
    assert "changed id" in caplog.text
    assert "The slice picked loses" in caplog.text


@pytest.mark.slow
def test_a_slice_finds_its_pairs_in_a_dataset_that_was_removed_and_loaded_again(own):
    start(own, pairs("abcd"), picked=[1, 3])
    own.remove(datasets="d")
    load(own, pairs("bcd"))
    assert state(own)[1] == [2]


@pytest.mark.slow
def test_votes_are_those_of_the_latest_file(own, caplog):
    def voted(letters, *votes):
        return [{**row, "label": each} for row, each in zip(pairs(letters), votes, strict=True)]

    def entailed():
        query = "from gold_votes join pairs using (dataset, pair_id) where label = 'entailment'"
        return {row["text"][4]: row["share"] for row in own.sql(query)}

    load(own, voted("ab", [E], [E, N, N, N]))
    assert entailed() == {"a": 1, "b": 0.25}
    load(own, voted("bc", [E, N, N, N], [E, N]), replace=True)
    assert entailed() == {"b": 0.25, "c": 0.5}
    with pytest.raises(ToolkitError, match="--replace"):
        load(own, voted("bc", [N], [E, N]))
    load(own, voted("bc", [N], [E, N]), replace=True)
    load(own, voted("bc", N, None))
    assert entailed() == {"b": 0, "c": 0.5}
    load(own, voted("bc", N, None), replace=True)
    assert entailed() == {}
    assert "The votes of d are dropped" in caplog.text


@pytest.mark.slow
def test_an_unchanged_file_adds_votes_that_were_not_kept_and_they_go_with_the_dataset(own):
    rows = [{**pairs("a")[0], "annotator_labels": [E, E, N, E]}]
    load(own, rows)
    own.sql("delete from _store.votes", write=True)
    load(own, rows)
    assert [row["share"] for row in own.sql("from gold_votes order by label")] == [0.75, 0.25]
    own.remove(datasets="d")
    assert not own.sql("from _store.votes")
