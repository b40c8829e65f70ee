"""`resources`: fills the cache ahead of time."""

from toolkit.lexicon import lsa, wordnet
from toolkit.resources import nltk_data, pipelines
from toolkit.result import Row


def prefetch(parser: str | None) -> list[Row]:
    """Each resource with its folder."""
    name = parser or pipelines.DEFAULT
    folders = {
        name: pipelines.pipeline_folder(name),
        **{corpus: nltk_data.corpus(corpus) for corpus in nltk_data.CORPORA},
        "WordNet tables": wordnet.folder(),
        "LSA space": lsa.folder(lsa.default_space()),
    }
    return [{"resource": resource, "path": str(path)} for resource, path in folders.items()]
