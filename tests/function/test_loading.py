import functools
import importlib
import json
import os
import pickle
import sys
from pathlib import Path

import pytest

from toolkit import ToolkitError
from toolkit.systems.function.loading import Callee, is_function, name_of, origin_of


def write(name, source):
    """Always with one time, so that an edit of the same size looks unchanged to Python."""
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(source)
    os.utime(name, (1e9, 1e9))


def call(spec):
    callee = Callee(spec)
    function = callee.load()
    with callee.running():
        return function()


def predict(pairs, label="yes"):
    return [label] * len(pairs)


class Model:
    def __call__(self, pairs):
        return []


def test_what_names_a_function():
    specs = ["a.py:f", "my dir/a-b.py:model.predict", r"C:\x\a.py:f", "~/a.py:f", "pkg.mod:f"]
    assert all(map(is_function, [*specs, predict, Model()]))
    assert not any(map(is_function, ["dep", "a.py", "a.py:", "org/model:main", "a:1", None]))


def test_names_and_origins_need_no_import(tmp_path):
    givens = ["absent.py:model.run", functools.partial(predict, label="no"), Model()]
    assert [name_of(each) for each in givens] == ["run", "predict", "Model"]
    assert origin_of("absent.py:f") == f"{tmp_path}/absent.py:f"
    assert origin_of("pkg.absent:f") == "pkg.absent:f"
    assert origin_of(predict) == f"{__file__}:predict"
    assert origin_of(Model()) == f"Model in {__file__}"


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
    callee = Callee("my dir/my-model.py:model.predict")
    function = callee.load()
    with callee.running():
        assert pickle.loads(pickle.dumps(function))() == 3
    assert capsys.readouterr() == ("", "loading\n")


@pytest.mark.parametrize("name", ["json", "toolkit", "colorsys"])
def test_a_file_displaces_no_real_module(name):
    write(f"own/{name}.py", f"import {name} as real\ndef f():\n    return real.__file__")
    assert call(f"own/{name}.py:f") == sys.modules[name].__file__
    assert "own" not in Path(sys.modules[name].__file__).parts[-2:]
    assert sys.modules["json"] is json


@pytest.mark.parametrize("spec", ["pkg/model.py:f", "pkg.model:f"])
def test_each_command_runs_todays_source_and_leaves_the_callers_import(spec, monkeypatch, tmp_path):
    imports = "import" if ".py" in spec else "from . import"
    source = f"def f():\n    {imports} helper\n    return helper.A, 1"
    write("pkg/__init__.py", "")
    write("pkg/helper.py", "A = 1")
    write("pkg/model.py", source)
    monkeypatch.syspath_prepend(tmp_path / "pkg" if ".py" in spec else tmp_path)
    theirs = importlib.import_module("model" if ".py" in spec else "pkg.model")
    assert theirs.f() == call(spec) == (1, 1)
    cached = {file: file.read_bytes() for file in tmp_path.rglob("*.pyc")}

    write("pkg/model.py", source.replace("1", "2"))
    write("pkg/helper.py", "A = 3")
    assert (call(spec), theirs.f()) == ((3, 2), (1, 1))
    assert sys.modules[theirs.__name__] is theirs
    assert cached
    assert cached == {file: file.read_bytes() for file in tmp_path.rglob("*.pyc")}


def test_an_installed_module_is_named_too():
    assert Callee("json:loads").load() is json.loads
    assert Callee("numpy.linalg:norm").load() is sys.modules["numpy.linalg"].norm


def test_two_folders_with_the_same_names_stay_apart():
    for folder in "ab":
        write(f"{folder}/helper.py", f"A = {folder!r}")
        write(f"{folder}/model.py", "def f():\n    import helper\n    return helper.A")
    assert [call(f"{folder}/model.py:f") for folder in "aba"] == ["a", "b", "a"]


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
        call(spec)
    write("model.py", "def f():\n    return 1")
    assert call("model.py:f") == 1
