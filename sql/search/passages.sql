-- One row is a distinct sentence of a corpus or text of a dataset. Hypotheses are left out.
with held as (
    select
        s.corpus as collection,
        p.parse_id
    from _store.sentences as s
    inner join _store.corpora as c on s.corpus = c.corpus
    inner join _store.parses as p on c.parser_id = p.parser_id and s.text_id = p.text_id
    union
    select
        dataset as collection,
        text_parse as parse_id
    from _store.all_pairs
),

lengths as (
    select
        parse_id,
        count(*) filter (is_content) as length
    from _store.words
    group by parse_id
)

select
    held.collection,
    held.parse_id,
    lengths.length
from held
inner join lengths on held.parse_id = lengths.parse_id
order by held.parse_id
