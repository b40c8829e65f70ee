-- One row is a corpus or dataset, whose texts can be searched, with its parser.
with collections as (
    select
        corpus as name,
        data_hash,
        parser_id
    from _store.corpora
    union all
    select
        name,
        data_hash,
        parser_id
    from _store.datasets
    where dataset_id not in (select a.dataset_id from _store.answers as a)
)

select
    c.name,
    c.data_hash,
    p.signature as parser,
    p.source as parser_source
from collections as c
inner join _store.parsers as p on c.parser_id = p.parser_id
order by c.name
