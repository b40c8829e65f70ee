-- One row is something that the database holds, as `toolkit info` lists it.
with answer_sets as (
    select distinct dataset from answers
),

contents as (
    select
        1 as place,
        if(a.dataset is null, 'dataset', 'answers') as kind,
        d.dataset as name,
        d.dataset,
        d.pairs as size,
        format('{} labelled; from {}', d.labelled, d.source)
        || if(a.dataset is null, '; parsed by ' || d.parser, '') as detail
    from datasets as d
    left join answer_sets as a on d.dataset = a.dataset
    union all by name
    select
        1 as place,
        'corpus' as kind,
        c.corpus as name,
        count(*) as size,
        format('sentences of {} documents; from {}', count(distinct s.document), c.source) as detail
    from _store.corpora as c
    inner join _store.sentences as s on c.corpus = s.corpus
    group by c.corpus, c.source
    union all by name
    select
        2 as place,
        'system' as kind,
        name,
        if(
            model is null,
            coalesce('the function ' || (settings ->> 'origin'), 'a variant of ' || kind),
            format('{} trained on {}', kind, try(model ->> '$.training.datasets'))
        ) as detail
    from _store.systems
    union all by name
    select
        2 as place,
        'slice' as kind,
        name,
        coalesce(condition, 'a list of ids') as detail
    from _store.slices
    union all by name
    select
        2 as place,
        'annotations' as kind,
        dataset as name,
        dataset,
        count(*) as size,
        format('{} with a label; {} with a note', count(gold), count(note)) as detail
    from annotations
    group by dataset
    union all by name
    select
        3 as place,
        'run' as kind,
        r.system as name,
        d.name as dataset,
        (
            select count(*) from _store.predictions as p
            where p.run_id = r.run_id
        ) as size,
        coalesce(
            if(r.outdated_by is null, '', 'outdated: ') || r.signature,
            'waiting: the next command that needs it scores it again'
        ) as detail
    from _store.runs as r
    inner join _store.datasets as d on r.dataset_id = d.dataset_id
    union all by name
    select
        4 as place,
        'table' as kind,
        table_name as name,
        estimated_size as size,
        coalesce(comment, 'your own table') as detail
    from duckdb_tables()
    where schema_name != '_store'
    union all by name
    select
        5 as place,
        'lexicon' as kind,
        'WordNet 3.0' as name,
        count(*) as size,
        'senses' as detail
    from _store.senses
    union all by name
    select
        6 as place,
        'format' as kind,
        version_num as name
    from _store.alembic_version
)

select
    kind,
    name,
    dataset,
    size,
    detail
from contents
order by place, dataset, name
