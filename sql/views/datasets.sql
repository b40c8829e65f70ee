-- One row is a dataset.
--
-- source: The file or built-in name that it was read from.
-- pairs: How many pairs it has.
-- labelled: How many of them have a gold label.
-- parser: The parser that it is scored on: name, version and fingerprint.
-- language: That parser's language.
-- data_hash: A fingerprint of its pairs, as in a run's signature.
select
    d.name as dataset,
    d.source,
    count(*) as pairs,
    count(p.gold) as labelled,
    parsers.signature as parser,
    parsers.language,
    d.data_hash
from _store.datasets as d
inner join _store.parsers on d.parser_id = parsers.parser_id
inner join _store.golds as p on d.dataset_id = p.dataset_id
group by all
