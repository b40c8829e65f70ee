import functools
import json
import os
import pickle
import sys
from pathlib import Path

import pytest

from toolkit import ToolkitError
from toolkit.systems.function.loading import is_function, load, name_of, source_of


def write(name, source):
    """Always with one time, so that an edit of the same size looks unchanged to Python."""
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(source)
    os.utime(name, (1e9, 1e9))


def predict(pairs, label="yes"):
    return [label] * len(pairs)


class Model:
    def __call__(self, pairs):
        return []


def test_what_names_a_function():
    specs = ["a.py:f", "my dir/a-b.py:model.predict", r"C:\x\a.py:f", "~/a.py:f", "pkg.mod:f"]
    assert all(map(is_function, [*specs, predict, Model()]))
    assert not any(map(is_function, ["dep", "a.py", "a.py:", "org/model:main", "a:1", None]))


def test_names_and_sources_need_no_import(tmp_path):
    givens = ["absent.py:model.run", functools.partial(predict, label="no"), Model()]
    assert [name_of(each) for each in givens] == ["run", "predict", "Model"]
    assert source_of("absent.py:f") == f"{tmp_path}/absent.py:f"
    assert source_of("pkg.absent:f") == "pkg.absent:f"
    assert source_of(predict) == f"{__file__}:predict"
    assert source_of(Model()) == f"Model in {__file__}"


def test_a_file_finds_its_siblings_and_is_no_script(capsys):
    write("my dir/early.py", "A = 1")
    write("my dir/late.py", "B = 2")
    write(
        "my dir/my-model.py",
        "from __future__ import annotations\nimport dataclasses, early\nprint('loading')\n"
        "@dataclasses.dataclass\nclass Model:\n    n: int\n"
        "    def predict(self):\n        import late\n        return self.n + late.B\n"
        "model = Model(early.A)\nif __name__ == '__main__':\n    raise SystemExit\n",
    )
    assert pickle.loads(pickle.dumps(load("my dir/my-model.py:model.predict")))() == 3
    assert capsys.readouterr() == ("", "loading\n")


@pytest.mark.parametrize("name", ["json", "toolkit", "colorsys"])
def test_a_file_displaces_no_real_module(name):
    write(f"own/{name}.py", f"import {name} as real\ndef f():\n    return real.__file__")
    function = load(f"own/{name}.py:f")
    assert function() == sys.modules[name].__file__ != function.__code__.co_filename
    assert sys.modules["json"] is json
    assert load(f"own/{name}.py:f") is function


@pytest.mark.parametrize("spec", ["pkg/model.py:f", "pkg.model:f"])
def test_only_what_changed_is_imported_again(spec):
    imports = "import" if ".py" in spec else "from . import"
    source = f"{imports} helper\ndef f():\n    return helper.A, 1, helper.HEAVY"
    write("pkg/__init__.py", "")
    write("pkg/helper.py", "A = 1; HEAVY = object()")
    write("pkg/model.py", source)
    first = load(spec)
    assert load(spec) is first
    write("pkg/model.py", source.replace("1", "2"))
    assert load(spec)() == (1, 2, first()[2])
    write("pkg/helper.py", "A = 3; HEAVY = object()")
    assert load(spec)()[:2] == (3, 2)


def test_two_folders_with_the_same_names_stay_apart():
    for folder in "ab":
        write(f"{folder}/helper.py", f"A = {folder!r}")
        write(f"{folder}/model.py", "def f():\n    import helper\n    return helper.A")
    assert [load(f"{folder}/model.py:f")() for folder in "aba"] == ["a", "b", "a"]


def test_the_callers_import_serves_until_its_file_changes(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)
    for name in ("kept", "edited"):
        write(f"{name}.py", "def f():\n    return 1")
    kept, _ = __import__("kept"), __import__("edited")
    Path("edited.py").write_text("def f():\n    return 2")
    os.utime("edited.py", (4e9, 4e9))
    assert load("kept:f") is kept.f
    assert load("edited:f")() == 2


@pytest.mark.parametrize(
    ("spec", "source", "message"),
    [
        ("modle.py:f", "", "Did you mean 'model.py'"),
        ("modle:f", "", "Did you mean 'model'"),
        ("model.py:predcit", "def predict(): ...", "Did you mean 'predict'"),
        ("model.py:f", "f = 3", "of type int"),
        ("model.py:f", "\ndef f(:", r"SyntaxError.*\n.*model.py, line 2: def f\(:"),
        ("model.py:f", "import json\njson.loads('')", r"JSONDecodeError.*\n.*line 2: json.loads"),
        ("model:f", "import absent_one", r"absent_one'\n.*model.py, line 1: import absent_one"),
        ("model.py:f", "import sys\nsys.exit(4)", r"SystemExit: 4\n.*line 2.*\n.*__main__"),
    ],
)
def test_a_failure_names_the_users_line(spec, source, message):
    write("model.py", source)
    with pytest.raises(ToolkitError, match=message):
        load(spec)
    write("model.py", "def f():\n    return 1")
    assert load("model.py:f")() == 1
