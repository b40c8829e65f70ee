-- One row is a parser of the batch that comes with word vectors.
select distinct
    parsers.source,
    parsers.signature
from temp.batch_pairs as p
inner join _store.parses on p.text_parse = parses.parse_id
inner join _store.parsers on parses.parser_id = parsers.parser_id
where parsers.has_vectors
