-- One row is a hypothesis word behind one of the decisions in decisions.sql.
select
    pair_id,
    word,
    text_word,
    weight
from word_matches
where
    system = getvariable('system') and dataset = getvariable('dataset')
    and pair_id = coalesce(getvariable('pair_id'), pair_id)
order by pair_id, position
