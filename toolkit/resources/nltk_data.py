"""NLTK's corpora: from the cache, an installed copy, NLTK's downloader or conda-forge."""

import io
import logging
import shutil
import tarfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from toolkit import progress
from toolkit.errors import ToolkitError
from toolkit.resources import cache

log = logging.getLogger(__name__)

# Each corpus, with a file that a whole copy has.
CORPORA = {"rte": "rte1_test.xml", "wordnet": "data.noun", "wordnet_ic": "ic-bnc-resnik-add1.dat"}
_CONDA_PACKAGE = "nltk_data ==2022.05.27"


def corpus(name: str) -> Path:
    """The folder of one of `CORPORA`, inside a folder that NLTK can search."""
    if not _cached(name).is_dir():
        with cache.workbench("nltk_data") as bench:
            if not _cached(name).is_dir():
                _obtain(name, bench)
    return _cached(name)


def _cached(name: str) -> Path:
    return cache.root() / "nltk_data" / "corpora" / name


def _obtain(name: str, bench: Path) -> None:
    import nltk

    # An installed corpus is copied, since NLTK refuses the hard links that conda installs.
    if any(_adopt(name, Path(folder), bench) for folder in nltk.data.path):
        return
    cache.require_network(f"NLTK's corpus {name!r}")
    log.warning("Fetching NLTK's corpus %r into %s (once).", name, cache.root())
    downloads = bench / "downloads"
    with progress.stage(f"Downloading {name}"):
        fault = _nltk_download(name, downloads)
    if not fault and _adopt(name, downloads, bench):
        return
    log.warning("NLTK's downloader failed: %s.", fault or "it saved no whole corpus")
    log.warning("Using conda-forge instead: 500 MB, about 3 minutes.")
    _unpack_from_conda(downloads / "corpora", bench)
    for each in CORPORA:  # all at once, so that this is never repeated
        if not _cached(each).is_dir() and not _adopt(each, downloads, bench):
            raise ToolkitError(
                f"conda-forge's {_CONDA_PACKAGE} lacks the corpus {each!r}. "
                f"Install it with `python -m nltk.downloader {each}`."
            )


def _adopt(name: str, data_folder: Path, bench: Path) -> bool:
    """Copy a corpus from an NLTK data folder into the cache, if it is there."""
    plain, zipped = data_folder / "corpora" / name, data_folder / "corpora" / f"{name}.zip"
    draft = bench / name
    if (plain / CORPORA[name]).is_file():
        shutil.copytree(plain, draft, copy_function=shutil.copyfile)
        draft.chmod(0o755)
    elif zipfile.is_zipfile(zipped):
        try:
            with zipfile.ZipFile(zipped) as archive:
                members = [each for each in archive.namelist() if each.startswith(f"{name}/")]
                archive.extractall(bench, members)
        except (zipfile.BadZipFile, zlib.error, EOFError):
            log.warning("%s is damaged, so it is passed over.", zipped)
            shutil.rmtree(draft, ignore_errors=True)
    if not (draft / CORPORA[name]).is_file():
        shutil.rmtree(draft, ignore_errors=True)
        return False
    cache.publish(draft, _cached(name))
    return True


def _nltk_download(name: str, folder: Path) -> str | None:
    """Download a corpus, or else return NLTK's reason, which may say how to allow a proxy."""
    import nltk

    folder.mkdir(mode=0o700)
    try:
        nltk.download(
            name, str(folder), quiet=True, raise_on_error=True, print_error_to=io.StringIO()
        )
    except Exception as error:  # a proxy's error page, for one, surfaces as an XML error
        log.debug("NLTK's downloader failed", exc_info=True)
        return " ".join(str(error).split()).rstrip(".") or type(error).__name__
    return None


def _unpack_from_conda(folder: Path, bench: Path) -> None:
    """Stream the package, which unpacks to 3.5 GB, and keep the corpora that are used."""
    from toolkit.resources import conda

    # The package is plain data, so the one build serves every platform.
    archive = conda.download(_CONDA_PACKAGE, "linux-64", bench)
    if archive is None:
        raise ToolkitError(
            f"conda-forge does not offer {_CONDA_PACKAGE}. "
            f"Install the corpora with `python -m nltk.downloader {' '.join(CORPORA)}`."
        )
    with (
        archive.open("rb") as raw,
        tarfile.open(fileobj=raw, mode="r|bz2") as tar,
        progress.stage("Unpacking nltk_data", archive.stat().st_size, "bytes") as advance,
    ):
        done = 0
        for member in tar:
            match PurePosixPath(member.name).parts[-3:]:
                case ("corpora", name, file) if name in CORPORA and member.isfile():
                    (folder / name).mkdir(parents=True, exist_ok=True)
                    if content := tar.extractfile(member):
                        (folder / name / file).write_bytes(content.read())
            advance(raw.tell() - done)
            done = raw.tell()
