-- One row is a pair with its two parses. It has no gold label, so no scorer can see one.
select
    p.pair_key,
    d.name as dataset,
    p.pair_id,
    p.task,
    t.parse_id as text_parse,
    h.parse_id as hypothesis_parse
from _store.pairs as p
inner join _store.datasets as d on p.dataset_id = d.dataset_id
inner join _store.parses as t on d.parser_id = t.parser_id and p.text_id = t.text_id
inner join _store.parses as h on d.parser_id = h.parser_id and p.hypothesis_id = h.text_id
