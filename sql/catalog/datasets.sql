-- One row is a dataset, with its parser and the range of its pairs' keys.
with keys as (
    select
        dataset_id,
        min(pair_key) as first_key,
        max(pair_key) as last_key
    from _store.pairs
    group by dataset_id
)

select
    d.dataset_id as id,
    d.name,
    d.data_hash,
    d.parser_id,
    parsers.signature as parser,
    parsers.source as parser_source,
    parsers.language,
    keys.first_key,
    keys.last_key,
    d.dataset_id in (select a.dataset_id from _store.answers as a) as has_answers,
    d.name in (from _store.rewrite_sets) as has_rewrites
from _store.datasets as d
inner join _store.parsers on d.parser_id = parsers.parser_id
inner join keys on d.dataset_id = keys.dataset_id
order by d.dataset_id
