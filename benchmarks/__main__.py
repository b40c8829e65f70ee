"""Runs the named benchmarks, or all. Each is a module in `speed/` with a function `run`."""

import argparse
import pkgutil
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import speed


def main() -> None:
    """Print each measurement."""
    known = [module.name for module in pkgutil.iter_modules(speed.__path__)]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = parser.parse_args().names or known
    if strangers := [name for name in names if name not in known]:
        parser.error(f"There is no benchmark {strangers[0]!r}. Choose from: {', '.join(known)}.")
    for name in names:
        with TemporaryDirectory() as folder:
            for measurement in import_module(f"{speed.__name__}.{name}").run(Path(folder)):
                print(f"{name}: {measurement}", flush=True)


if __name__ == "__main__":
    main()
