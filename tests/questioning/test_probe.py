"""`probe`: what counts as a failure, and what becomes of stored rewrites."""

import pytest

from tests.questioning.subjects import SHOP, asked, bag
from toolkit import RequirementNotMet, ToolkitError, UsageError, Workspace


def counts(rows):
    return {row["kind"]: (row["failures"], row["n"]) for row in rows}


def pairs_of(workspace, dataset="shop_rewrites"):
    query = "select pair_id, text, hypothesis, gold from pairs where dataset = $d order by position"
    return list(workspace.sql(query, {"d": dataset}))


@pytest.mark.slow
def test_a_bag_of_words_fails_where_only_structure_changes(shop):
    rows = shop.probe("shop", bag)
    found = counts(rows)
    assert [found[kind] for kind in ("swapped-arguments", "condition", "denial")] == [(3, 3)] * 3
    # It is wrong on the pair "car", whose rewrites therefore do not count.
    assert (found["irrelevant-sentence"], found["negation"]) == ((0, 4), (0, 3))
    denial = next(row for row in rows if row["kind"] == "denial")
    assert (denial["failure_rate_low"], denial["failure_rate_high"]) == pytest.approx((0.4385, 1), abs=1e-4)  # fmt: skip
    assert shop.probe("shop", bag, keep_answers=True) == rows == shop.probe("shop")
    assert len(asked()) == len(set(asked()))
    by_kind = {row["kind"]: row["n"] for row in shop.eval("bag", "shop_rewrites", by="kind")}
    assert by_kind["irrelevant-sentence"] == 4
    assert not any(row["problems"] for row in shop.check())


@pytest.mark.slow
def test_a_function_is_asked_only_about_rewrites_that_count(shop):
    shop.probe("shop")
    (row,) = shop.probe("shop", bag, kinds="denial", require="n>=3")
    assert (len(asked()), row["coverage"]) == (len(SHOP) + 3, 1)
    with pytest.raises(RequirementNotMet, match="bag on shop_rewrites is partial"):
        shop.probe("shop", require="failure_rate<=1")
    rows = shop.probe("shop", bag, keep_answers=True, require="failure_rate<=1")
    assert len(asked()) == len(SHOP) + sum(row["n"] for row in rows)
    assert shop.eval("bag", "shop_rewrites")[0]["coverage"] < 1
    assert shop.score(bag, "shop_rewrites", keep_answers=True)[0]["coverage"] == 1


@pytest.mark.slow
def test_a_function_that_is_wrong_on_every_parent_is_asked_about_no_rewrite(shop, caplog):
    seen = []

    def never(pairs):
        seen.extend(pairs)
        return ["neutral"] * len(pairs)

    assert not shop.probe("shop", never, kinds="denial")
    assert len(seen) == len(SHOP)
    assert "right on none of their parents" in caplog.text


@pytest.mark.slow
def test_no_kind_crowds_out_the_others(shop):
    def sizes(**options):
        return {row["kind"]: row["n"] for row in shop.probe("many", **options)}

    rows = [{"text": f"Rain {n}.", "hypothesis": "Wet.", "label": "neutral"} for n in range(60)]
    shop.build_db(rows, name="many", systems="always-true")
    assert sizes()["irrelevant-sentence"] == 20
    few = pairs_of(shop, "many_rewrites")
    assert sizes(per_kind=50) == sizes() == {"irrelevant-sentence": 50}
    assert all(row in pairs_of(shop, "many_rewrites") for row in few)


@pytest.mark.slow
def test_rewrites_stay_out_unless_they_are_named(shop, tmp_path):
    def datasets(rows):
        return {row["dataset"] for row in rows}

    slices = shop.slices()
    shop.probe("shop", ["dep", "graph"])
    for rows in (
        shop.eval(require="accuracy>=0"),
        shop.score("bow"),
        shop.sweep("dep"),
        shop.calibration("dep"),
        shop.compare("dep", "graph"),
        shop.sql(saved="confusion"),
    ):
        assert datasets(rows) == {"shop"}
    assert shop.slices() == slices
    assert not shop.sql(saved="leakage")
    written = shop.export(tmp_path / "out", views=["pairs", "rewrites"])
    assert [row["rows"] for row in written] == [len(SHOP), len(pairs_of(shop))]
    assert datasets(shop.eval("dep", "shop_rewrites")) == {"shop_rewrites"}
    assert datasets(shop.sql(saved="confusion", params={"dataset": "shop_rewrites"})) == {"shop_rewrites"}  # fmt: skip


@pytest.mark.slow
def test_a_seed_repeats_a_pairs_rewrites_whatever_stands_beside_it(shop):
    shop.probe("shop", seed=7)
    shop.probe("shop", seed=8, name="other")
    shop.build_db(SHOP[2::-1], name="part", systems="always-true")
    shop.probe("part", seed=7)
    first = pairs_of(shop)
    assert all(row in first for row in pairs_of(shop, "part_rewrites"))
    assert pairs_of(shop, "other") != first
    shop.probe("shop", kinds="denial")
    assert pairs_of(shop) == first


@pytest.mark.slow
def test_an_imported_run_gets_the_same_table_and_is_never_lost(shop):
    expected = counts(shop.probe("shop", bag))
    for name in ("shop", "shop_rewrites"):
        labels = bag([(row["text"], row["hypothesis"]) for row in pairs_of(shop, name)])
        if name == "shop_rewrites":
            with pytest.raises(ToolkitError, match="import-run FILE --dataset shop_rewrites"):
                shop.probe("shop", "remote")
        shop.import_run(labels, name, as_name="remote")
    assert counts(shop.probe("shop", "remote")) == expected
    before = pairs_of(shop)
    with pytest.raises(ToolkitError, match=r"imported run remote.*--name.*--replace"):
        shop.probe("shop", seed=1)
    assert pairs_of(shop) == before
    shop.probe("shop", seed=1, replace=True)
    assert pairs_of(shop) != before


@pytest.mark.slow
def test_unlabelled_pairs_test_consistency(shop):
    shop.build_db([{k: row[k] for k in ("text", "hypothesis")} for row in SHOP[:3]], name="bare", systems="dep")  # fmt: skip
    rows = shop.probe("bare", bag)
    assert {row["family"] for row in rows} == {"label-stays"}
    assert (counts(rows)["passive"], counts(rows)["irrelevant-sentence"]) == ((3, 3), (0, 3))
    assert {row["gold"] for row in pairs_of(shop, "bare_rewrites")} == {None}
    with pytest.raises(ToolkitError, match="Only the family label-stays"):
        shop.probe("bare", kinds="negation")


@pytest.mark.slow
def test_rewrites_follow_a_corrected_or_changed_parent(shop):
    shop.probe("shop", ["always-true", "always-false"], kinds=["denial", "irrelevant-sentence"])
    shop.annotate("shop", "van", gold="neutral")
    counted = "select distinct parent_pair_id from rewrite_results where failed is not null"
    assert "van" not in {row["parent_pair_id"] for row in shop.sql(counted)}
    assert counts(shop.probe("shop", "always-true", kinds="denial")) == {"denial": (3, 3)}
    changed = [row | {"text": "It rained."} if row["id"] == "goat" else row for row in SHOP]
    shop.build_db(changed, name="shop", systems="dep", replace=True)
    assert {row["parent_pair_id"] for row in shop.sql("from rewrites")} == {"thanks", "car"}
    shop.remove(datasets="shop")
    assert not shop.sql("from rewrites")


@pytest.mark.slow
def test_a_system_is_probed_as_it_was_scored(shop):
    (scored,) = shop.score("dep", "shop", threshold=0.99)
    shop.probe("shop", "dep", kinds="passive")
    signatures = [row["signature"] for row in shop.eval("dep", ["shop", "shop_rewrites"])]
    assert signatures[0] == scored["signature"]
    assert "threshold=0.99" in signatures[1]


@pytest.mark.slow
def test_a_hybrid_mends_what_its_function_fails(shop):
    rows = shop.probe("shop", "hybrid", over=bag, kinds="condition")
    assert {row["system"]: row["failures"] for row in rows} == {"hybrid": 0, "bag": 3}


@pytest.mark.slow
def test_search_finds_rewrites_only_when_they_are_named(shop):
    shop.probe("shop", kinds="denial")
    claim = "A witness denied that the baker sold the van."
    assert {row["source"] for row in shop.search(claim, system="dep")} == {"shop"}
    assert "denied" in shop.search(claim, system="dep", within="shop_rewrites")[0]["text"]


@pytest.mark.slow
def test_a_requirement_makes_a_gate(shop, cli):
    probe = ("probe", "shop", "--system", "always-true", "--require", "failure_rate<=0.1")
    failed = cli(*probe)
    assert failed.code == 3
    assert "always-true on shop_rewrites (kind denial) has failure_rate 1.0000" in failed.err
    assert "swapped-arguments" in failed.out
    assert cli(*probe, "--kind", "label-stays").code == 0
    with pytest.raises(RequirementNotMet, match="No labelled pair"):
        shop.probe("shop", "always-false", kinds="denial", require="failure_rate<=1")


@pytest.mark.slow
def test_a_kind_that_is_named_does_not_pass_for_want_of_rewrites(shop):
    kinds = ["denial", "irrelevant-sentence"]
    with pytest.raises(RequirementNotMet, match="No rewrite of the kind denial counts") as failed:
        shop.probe("shop", "always-false", kinds=kinds, require="failure_rate<=1")
    assert "irrelevant-sentence" not in str(failed.value)
    assert shop.probe("shop", "always-false", require="failure_rate<=1")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"kinds": "pasive"}, UsageError, "Did you mean 'passive'"),
        ({"name": "shop"}, ToolkitError, "holds no rewrites of shop"),
        ({"name": " "}, UsageError, "blank"),
        ({"per_kind": 0}, UsageError, "from 1 up"),
        ({"seed": 2**70}, UsageError, "whole number"),
        ({"systems": "nobody"}, ToolkitError, "no system named"),
        ({"systems": "dep", "over": "bow"}, UsageError, "no setting 'over'"),
        ({"require": "low"}, UsageError, "no requirement"),
    ],
)
def test_a_bad_request_stores_nothing(shop, options, error, message):
    with pytest.raises(error, match=message):
        shop.probe("shop", **options)
    assert [row["dataset"] for row in shop.sql("from datasets")] == ["shop"]


@pytest.mark.slow
def test_another_language_has_no_rewrites_but_has_flips(tmp_path):
    workspace = Workspace(tmp_path / "de.duckdb")
    pair = {"text": "Der Zug hielt an einem Bahnhof.", "hypothesis": "Der Zug hielt."}
    workspace.build_db([pair], name="de", parser="de_core_news_sm", systems="dep")
    with pytest.raises(ToolkitError, match=r"English only.*is de"):
        workspace.probe("de")
    assert {"Zug", "hielt"} <= {row["words"] for row in workspace.why("de", system=bag)}
    assert ("Der Zug hielt an Bahnhof.", "Der Zug hielt.") in asked()
