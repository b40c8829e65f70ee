"""The first format."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_TYPES: dict[str, sa.types.TypeEngine[Any]] = {
    "int": sa.Integer(),
    "text": sa.String(),
    "double": sa.Double(),
    "bool": sa.Boolean(),
    "share": sa.Numeric(3, 2),
}
_TABLES = {
    "_store.datasets": ("dataset_id:int name:text source:text data_hash:text parser_id:int"),
    "_store.pairs": (
        "pair_key:int dataset_id:int position:int pair_id:text task:text text_id:int "
        "hypothesis_id:int gold:text meta:text"
    ),
    "_store.texts": ("text_id:int text:text"),
    "_store.systems": ("name:text kind:text settings:text"),
    "main.user_words": ("list:text lemma:text"),
    "_store.parsers": ("parser_id:int signature:text source:text scheme:text"),
    "_store.parses": ("parse_id:int parser_id:int text_id:int"),
    "_store.tokens": (
        "parse_id:int token:int sentence:int form:text lemma:text pos:text tag:text dep:text "
        "head:int entity:text entity_start:int"
    ),
    "_store.derived": ("parse_id:int layer:text fingerprint:text"),
    "_store.words": (
        "parse_id:int token:int lemma:text pos:text tag:text dep:text head:int is_content:bool "
        "is_passive:bool antecedent:int"
    ),
    "_store.links": ("parse_id:int label:text head:int dependent:int rule:text"),
    "_store.triplets": (
        "parse_id:int label:text head:text dependent:text head_pos:text dependent_pos:text "
        "rule:text position:int"
    ),
    "_store.synsets": (
        "synset_id:int name:text pos:text category:text gloss:text examples:text information:double"
    ),
    "_store.senses": ("lemma:text pos:text rank:int synset_id:int"),
    "_store.pointers": ("relation:text synset_id:int lemma:text target_id:int target_lemma:text"),
    "_store.ancestors": ("synset_id:int ancestor_id:int distance:int"),
    "_store.synonyms": ("lemma:text synonym:text pos:text rank:int"),
    "_store.listed_words": ("list:text lemma:text"),
    "_store.state": ("part:text fingerprint:text"),
    "_store.runs": ("run_id:int system:text dataset_id:int kind:text settings:text signature:text"),
    "_store.predictions": (
        "run_id:int pair_key:int label:text score:double confidence:double basis:text"
    ),
    "_store.matches": (
        "run_id:int pair_key:int position:int label:text head:text dependent:text "
        "text_head:text text_dependent:text match_score:share"
    ),
}


def upgrade() -> None:
    for qualified, columns in _TABLES.items():
        schema, table = qualified.split(".")
        typed = (column.split(":") for column in columns.split())
        op.create_table(
            table, *(sa.Column(name, _TYPES[kind]) for name, kind in typed), schema=schema
        )
