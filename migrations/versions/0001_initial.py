"""The first format."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_TYPES: dict[str, sa.types.TypeEngine[Any]] = {
    "bigint": sa.BigInteger(),
    "words": sa.ARRAY(sa.String()),
    "int": sa.Integer(),
    "text": sa.String(),
    "double": sa.Double(),
    "bool": sa.Boolean(),
    "share": sa.Numeric(3, 2),
    "vector": sa.ARRAY(sa.Float()),
}
_TABLES = {
    "_store.corpora": ("corpus:text source:text data_hash:text parser_id:int"),
    "_store.sentences": (
        "corpus:text document:text position:int start_offset:int end_offset:int text_id:int"
    ),
    "_store.passages": ("collection:text parse_id:int length:int"),
    "_store.postings": ("lemma:text link:bigint parse_id:int length:int"),
    "_store.supports": (
        "run_id:int pair_key:int node:int text_node:int how:text support:double mass:double"
    ),
    "_store.word_supports": (
        "run_id:int pair_key:int token:int lemma:text kind:text support:double mass:double"
    ),
    "_store.mentions": ("run_id:int pair_key:int node:int mention:int"),
    "_store.role_matches": (
        "run_id:int pair_key:int head:int dependent:int label:text status:text text_filler:text"
    ),
    "_store.contributions": (
        "run_id:int pair_key:int outcome:text feature:text reason:text words:text value:double "
        "weight:double contribution:double is_veto:bool"
    ),
    "_store.measures": ("pair_key:int text_length:int hypothesis_length:int overlap:double"),
    "_store.phenomena": ("pair_key:int name:text"),
    "_store.slice_members": ("slice:text pair_key:int"),
    "_store.datasets": (
        "dataset_id:int name:text source:text data_hash:text parser_id:int features:text"
    ),
    "_store.pairs": (
        "pair_key:int dataset_id:int position:int pair_id:text task:text text_id:int "
        "hypothesis_id:int gold:text meta:text"
    ),
    "_store.rejected": ("dataset_id:int line:int reason:text content:text"),
    "_store.texts": ("text_id:int text:text"),
    "_store.systems": ("name:text kind:text settings:text model:text"),
    "_store.slices": ("name:text condition:text"),
    "_store.slice_ids": ("slice:text dataset:text pair_id:text"),
    "main.user_words": ("list:text lemma:text"),
    "main.user_synonyms": ("lemma:text synonym:text pos:text language:text"),
    "_store.synsets": (
        "synset_id:int name:text pos:text category:text gloss:text examples:text information:double"
    ),
    "_store.senses": ("lemma:text pos:text rank:int synset_id:int"),
    "_store.pointers": ("relation:text synset_id:int lemma:text target_id:int target_lemma:text"),
    "_store.ancestors": ("synset_id:int ancestor_id:int distance:int"),
    "_store.synonyms": ("lemma:text synonym:text pos:text rank:int"),
    "_store.antonyms": ("lemma:text antonym:text pos:text is_direct:bool rank:int"),
    "_store.frequencies": ("stem:text idf:double"),
    "_store.stems": ("language:text lemma:text stem:text"),
    "_store.vectors": ("space:text lemma:text vector:vector"),
    "_store.verb_relations": ("source:text verb:text relation:text other:text"),
    "_store.listed_words": ("list:text lemma:text"),
    "_store.state": ("part:text fingerprint:text"),
    "_store.parsers": (
        "parser_id:int signature:text source:text scheme:text has_vectors:bool language:text"
    ),
    "_store.parses": ("parse_id:int parser_id:int text_id:int"),
    "_store.tokens": (
        "parse_id:int token:int sentence:int form:text lemma:text pos:text tag:text dep:text "
        "head:int entity:text entity_start:int morph:text"
    ),
    "_store.trees": (
        "parse_id:int token:int sentence:int form:text lemma:text pos:text tag:text dep:text "
        "head:int entity:text entity_start:int is_copula:bool"
    ),
    "_store.derived": ("parse_id:int layer:text fingerprint:text"),
    "_store.words": (
        "parse_id:int token:int lemma:text pos:text tag:text dep:text head:int is_content:bool "
        "is_passive:bool antecedent:int"
    ),
    "_store.links": ("parse_id:int label:text head:int dependent:int rule:text"),
    "_store.terms": ("term_id:int term:text"),
    "_store.triplets": (
        "parse_id:int label:text head:text dependent:text head_pos:text dependent_pos:text "
        "rule:text position:int label_id:int head_id:int dependent_id:int"
    ),
    "_store.members": ("parse_id:int token:int node:int collocation:text"),
    "_store.nodes": (
        "parse_id:int node:int sentence:int phrase:text lemma:text stem:text head_lemma:text "
        "parts:words pos:text entity:text class:text value:double bound:text is_predicate:bool "
        "negator:text non_factive:text superlative:int"
    ),
    "_store.edges": ("parse_id:int head:int dependent:int label:text role:text"),
    "_store.runs": ("run_id:int system:text dataset_id:int kind:text settings:text signature:text"),
    "_store.predictions": (
        "run_id:int pair_key:int label:text score:double confidence:double basis:text "
        "p_entailment:double p_neutral:double p_contradiction:double truncated:bool"
    ),
    "_store.matches": (
        "run_id:int pair_key:int position:int text_position:int match_score:share is_exact:bool"
    ),
    "_store.lemma_matches": ("run_id:int pair_key:int position:int lemma:text text_lemma:text"),
    "_store.word_matches": (
        "run_id:int pair_key:int position:int word:text text_word:text weight:double"
    ),
    "_store.alignments": (
        "run_id:int pair_key:int node:int text_node:int relation:text cost:double weight:double"
    ),
    "_store.edge_matches": (
        "run_id:int pair_key:int head:int dependent:int label:text condition:text "
        "text_label:text distance:int cost:double weight:double"
    ),
    "_store.checks": ("run_id:int pair_key:int name:text hypothesis_words:text text_words:text"),
    "_store.seen": ("run_id:int pair_key:int"),
    "_store.model_outputs": (
        "model:text text_id:int hypothesis_id:int p_entailment:double p_neutral:double "
        "p_contradiction:double truncated:bool"
    ),
}


def upgrade() -> None:
    for qualified, columns in _TABLES.items():
        schema, table = qualified.split(".")
        typed = (column.split(":") for column in columns.split())
        op.create_table(
            table, *(sa.Column(name, _TYPES[kind]) for name, kind in typed), schema=schema
        )
