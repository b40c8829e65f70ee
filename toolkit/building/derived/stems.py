"""The stem of each lemma."""

import pyarrow as pa

from toolkit.building.derived.layers import layer
from toolkit.db.recipes import Recipe
from toolkit.db.working import Batch
from toolkit.lexicon.stems import stem


def _derive(batch: Batch) -> None:
    db, language = batch.db, str(batch.scope["language"])
    lemmas = batch.select("stems/lemmas").to_arrow()
    with db.lend("lemmas", lemmas):
        db.execute(
            "delete from _store.stems where language = ? and lemma in (from lemmas)", language
        )
    stems = pa.array([stem(lemma, language) for lemma in lemmas["lemma"].to_pylist()], pa.string())
    db.append("stems", lemmas.append_column("stem", stems), language=language)


STEMS = layer("stems", (), Recipe(("stems/lemmas",), version=1), _derive, shared=("stems",))
