-- One row is a failed check behind one of the decisions in decisions.sql.
select
    pair_id,
    name,
    hypothesis_words,
    text_words
from checks
where
    system = getvariable('system') and dataset = getvariable('dataset')
    and pair_id = coalesce(getvariable('pair_id'), pair_id)
order by pair_id, name, hypothesis_words, text_words
