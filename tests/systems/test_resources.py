"""The vertex conditions that draw on a user's own files."""

import numpy as np
import pytest
import spacy

from toolkit.resources import pipelines

PIANO = ("The piano fell.", "The cloud fell.")


def relations(explanation):
    return {row["hypothesis_node"]: row["relation"] for row in explanation.evidence["alignments"]}


@pytest.mark.slow
def test_verbocean_relates_verbs_one_way(build, own_cache, tmp_path):
    file = tmp_path / "verbs.txt"
    file.write_text("paint [stronger-than] sell :: 11.5\n")
    pair = ("The nurse painted the van.", "The nurse sold the van.")
    workspace = build({"down": pair, "up": pair[::-1]}, verbocean=file)
    assert relations(workspace.explain("d", "down"))["sold"] == "verbocean"
    assert relations(workspace.explain("d", "up"))["painted"] == "pos"


@pytest.mark.slow
def test_a_corpus_makes_its_own_words_alike(judge, own_cache, tmp_path):
    topics = ["piano cloud", "fork lamp", "goat brick", "wool tram", "salt kite", "fern coin"]
    (tmp_path / "corpus.txt").write_text("\n".join(topics * 4))
    assert relations(judge(*PIANO, "graph", lsa_corpus="corpus.txt"))["cloud"] == "lsa"
    assert relations(judge(*PIANO, "graph"))["cloud"] == "pos"


@pytest.mark.slow
def test_a_parsers_word_vectors_are_used(judge, tmp_path):
    pipeline = spacy.load(pipelines.pipeline_folder(pipelines.DEFAULT))
    for word, vector in {"piano": [1, 0.1, 0], "cloud": [1, 0, 0.1], "fall": [0, 1, 0]}.items():
        pipeline.vocab.set_vector(word, np.array(vector, np.float32))
    pipeline.to_disk(tmp_path / "vectors")
    assert relations(judge(*PIANO, "graph", parser=tmp_path / "vectors"))["cloud"] == "embedding"
