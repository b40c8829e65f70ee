"""Scripts keep working: whatever a release offered is still offered. Additions are welcome."""

import pytest

from tests.released import surface

POSITIONAL = {"POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD", "VAR_POSITIONAL"}


def assert_kept(released, today):
    """Each released list is still there in its order, perhaps with new items among the old."""
    assert released
    kept = {
        name: [item for item in today.get(name, []) if item in items]
        for name, items in released.items()
    }
    assert kept == released


def test_commands_keep_their_arguments_and_flags(release):
    today = surface.commands()
    assert release.surface["commands"].keys() <= today.keys()
    for command, old in release.surface["commands"].items():
        arguments, flags = today[command]["arguments"], today[command]["flags"]
        assert len(arguments) >= len(old["arguments"]), command
        for was, now in zip(old["arguments"], arguments, strict=False):
            assert now["many"] >= was["many"], command
            assert now["required"] <= was["required"], command
        assert old["flags"].keys() <= flags.keys(), command
        for flag, was in old["flags"].items():
            now = flags[flag]
            assert now["value"] == was["value"], (command, flag)
            assert now["required"] <= was["required"], (command, flag)
            assert not now["choices"] or set(was["choices"]) <= set(now["choices"]), (command, flag)
        added = [*arguments[len(old["arguments"]) :], *map(flags.get, flags.keys() - old["flags"])]
        assert not any(each["required"] for each in added), command


def test_methods_take_the_same_calls(release):
    today = surface.methods()
    assert release.surface["methods"].keys() <= today.keys()
    for method, old in release.surface["methods"].items():
        new = {name: (place, *rest) for place, (name, *rest) in enumerate(today[method])}
        kinds = {kind: place for place, kind, _ in new.values()}
        for place, (name, kind, default) in enumerate(old):
            if kind.startswith("VAR_"):
                assert kind in kinds, (method, name)
                assert kind not in POSITIONAL or kinds[kind] == place, (method, name)
                continue
            assert name in new, (method, name)
            new_place, new_kind, new_default = new.pop(name)
            assert new_kind in (kind, "POSITIONAL_OR_KEYWORD"), (method, name)
            assert kind not in POSITIONAL or new_place == place, (method, name)
            assert default in (None, new_default), (method, name)
        required = [n for n, (_, kind, default) in new.items() if not default and kind[:3] != "VAR"]
        assert required == [], method


def test_names_and_attributes_stay(release):
    assert_kept(release.surface["names"], surface.names())


def test_views_keep_their_columns_and_types(release, tmp_path):
    assert_kept(release.surface["views"], surface.views(tmp_path))


def test_saved_queries_keep_their_names_and_columns(release, in_use):
    listed = release.surface["saved_queries"]
    assert_kept(listed, surface.saved_queries(in_use, listed))


def test_explanations_keep_their_keys(release, in_use):
    assert_kept(release.surface["evidence"], surface.evidence(in_use))


@pytest.mark.usefixtures("same_parser")
def test_methods_give_the_same_columns(release, in_use_copy, tmp_path):
    assert_kept(release.surface["results"], surface.results(in_use_copy, tmp_path))
