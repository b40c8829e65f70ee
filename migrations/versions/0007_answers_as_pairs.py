"""A set of answers is a dataset, and what a system made of it is a run."""

from alembic import op
from duckdb import DuckDBPyConnection

revision = "0007"
down_revision = "0006"

_KEYS = "run_id integer, pair_key integer"
_SPAN = "start_offset integer, end_offset integer"
_TABLES = {
    "answers": "dataset_id integer, pair_id varchar, question varchar, document_names varchar[], "
    "document_titles varchar[], document_starts integer[], document_ends integer[], "
    "spans varchar, digest varchar",
    "verifications": f"{_KEYS}, digest varchar, passed_over varchar",
    "claims": f"{_KEYS}, {_SPAN}, hypothesis varchar, label varchar, score double, reason varchar, "
    "quotes varchar, measures varchar",
    "claim_verdicts": f"{_KEYS}, start_offset integer, text_id integer, hypothesis_id integer, "
    "label varchar, score double, rationale varchar",
    "unsupported_spans": f"{_KEYS}, {_SPAN}, kind varchar, reason varchar",
}
_REPLACED = ("verifications", "claims", "claim_verdicts", "unsupported_spans")
_GONE = ("given_answers", "given_sources")

_SETS = """
    create temp table sets as
    select
        dataset,
        dataset as name,
        (select coalesce(max(dataset_id), 0) from _store.datasets)
            + row_number() over (order by min(rowid)) as dataset_id,
        left(sha256(string_agg(answer_id || answer || source || meta order by position)), 12)
            as data_hash
    from old_given_answers group by dataset
"""
_RENAME = """
    update sets set name = name || '_answers'
    where name in (select name from _store.datasets union all select corpus from _store.corpora)
        or (name != dataset and name in (select dataset from sets))
"""
# A file that held only answers had no parser.
_PARSER = """
    insert into _store.parsers
    select (select coalesce(max(parser_id), 0) + 1 from _store.parsers), 'en_core_web_sm',
        'en_core_web_sm', 'clear', false, 'en'
    where exists (from sets) and not exists (from _store.parsers where source = 'en_core_web_sm')
"""
_MOVES = """
    create temp table given as
    select
        a.*, s.dataset_id, d.documents, array_to_string(d.documents, e'\\n\\n') as text,
        list_transform(d.documents, lambda t, n: (
            list_sum(list_transform(d.documents[:n], lambda u: length(u) + 2)) - 2
        )::int) as ends,
        (select coalesce(max(pair_key), 0) from _store.pairs)
            + row_number() over (order by s.dataset_id, a.position) as pair_key
    from old_given_answers as a
    join sets as s using (dataset)
    join old_given_sources as d using (dataset, source);

    insert into _store.texts
    select (select coalesce(max(text_id), 0) from _store.texts)
        + row_number() over (order by text), text
    from (select text from given union select answer from given)
    anti join _store.texts using (text);

    insert into _store.datasets (dataset_id, name, source, data_hash, parser_id)
    select dataset_id, name, dataset, data_hash,
        (select max(parser_id) from _store.parsers where source = 'en_core_web_sm')
    from sets;

    insert into _store.pairs (pair_key, dataset_id, position, pair_id, text_id, hypothesis_id, meta)
    select g.pair_key, g.dataset_id, g.position, g.answer_id, t.text_id, h.text_id, g.meta
    from given as g
    join _store.texts as t on g.text = t.text join _store.texts as h on g.answer = h.text
    order by g.pair_key;

    insert into _store.answers
    select dataset_id, answer_id, null,
        list_transform(documents, lambda t, n: 'source ' || n),
        list_transform(documents, lambda t: null::varchar),
        list_transform(documents, lambda t, n: ends[n] - length(t)), ends, null, ''
    from given;

    create temp table checks as
    select v.system, v.dataset, any_value(v.signature) as signature,
        list_filter([any_value(v.base), v.system], lambda judge: judge is not null) as judges,
        (select coalesce(max(run_id), 0) from _store.runs)
            + row_number() over (order by min(v.rowid)) as run_id
    from old_verifications as v group by v.system, v.dataset;

    insert into _store.runs
        (run_id, system, dataset_id, kind, settings, signature, fingerprint, outdated_by, traits)
    select c.run_id, c.system, s.dataset_id, 'verification',
        json_object('judges', list_transform(c.judges, lambda judge: {
            'name': judge, 'kind': coalesce(kept.kinds[judge], judge), 'settings': '{}'::json
        })),
        c.signature, '', 'rules',
        json_object(
            'classes', 2, 'has_scores', true, 'evidence', ['claims'],
            'is_baseline', false, 'is_imported', false,
            'thresholds', json_object(
                '', regexp_extract(c.signature, 'threshold:([^|]+)', 1)::double
            )
        )
    from checks as c join sets as s using (dataset)
    cross join (select map(list(name), list(kind)) as kinds from _store.systems) as kept;

    create temp view keys as
    select c.system, c.dataset, g.answer_id, c.run_id, g.pair_key
    from checks as c join given as g using (dataset);

    insert into _store.verifications
    select run_id, pair_key, '', null
    from old_verifications join keys using (system, dataset, answer_id);

    insert into _store.unsupported_spans
    select run_id, pair_key, start_offset, end_offset, kind, reason
    from old_unsupported_spans join keys using (system, dataset, answer_id);

    insert into _store.claim_verdicts
    select run_id, pair_key, start_offset, text_id, hypothesis_id, label, score, rationale
    from old_claim_verdicts join keys using (system, dataset, answer_id);

    insert into _store.claims
    select k.run_id, k.pair_key, c.start_offset, c.end_offset, c.hypothesis, c.label, c.score,
        (
            select string_agg(s.reason, '; ' order by s.start_offset)
            from _store.unsupported_spans as s
            where s.run_id = k.run_id and s.pair_key = k.pair_key
                and s.start_offset between c.start_offset and c.end_offset - 1
        ),
        if(c.passage is null, '[]', json_array({
            'documents': c.documents, 'text': c.passage, 'conflicts': []::int[][],
            'matches': list_transform(c.match_starts, lambda s, n: [s, c.match_ends[n]])
        })),
        c.measures
    from old_claims as c join keys as k using (system, dataset, answer_id);

    insert into _store.predictions (run_id, pair_key, label, score, confidence, basis)
    select run_id, pair_key, label, score, if(label = 'entailment', score, 1 - score), 'claims'
    from (
        select v.run_id, v.pair_key,
            case
                when bool_or(c.label != 'supported') then 'not_entailment'
                when count(c.label) = count(c.run_id) then 'entailment'
            end as label,
            if(count(c.run_id) = 0, 1, min(c.score)) as score
        from _store.verifications as v left join _store.claims as c using (run_id, pair_key)
        group by all
    )
"""


def upgrade() -> None:
    db: DuckDBPyConnection = op.get_bind().connection.dbapi_connection  # type: ignore[assignment]
    db.execute("alter table _store.annotations add column spans varchar")
    for name in (*_REPLACED, *_GONE):
        db.execute(f"create temp table old_{name} as from _store.{name} order by rowid")
        db.execute(f"drop table _store.{name}")
    for name, columns in _TABLES.items():
        db.execute(f"create table _store.{name} ({columns})")
    db.execute(_SETS)
    # A set could have the name of a dataset or a corpus.
    while db.execute(_RENAME).fetchall()[0][0]:
        pass
    db.execute(_PARSER)
    db.execute(_MOVES)
    db.execute("update main.user_words set list = 'like_every' where list = 'downward'")
