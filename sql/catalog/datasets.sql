-- One row is a dataset, with its parser and the range of its pairs' keys.
select
    d.dataset_id as id,
    d.name,
    d.data_hash,
    d.parser_id,
    parsers.signature as parser,
    parsers.source as parser_source,
    parsers.language,
    min(p.pair_key) as first_key,
    max(p.pair_key) as last_key
from _store.datasets as d
inner join _store.parsers on d.parser_id = parsers.parser_id
inner join _store.pairs as p on d.dataset_id = p.dataset_id
group by all
order by d.dataset_id
