-- One row is a word of a pair to show, with the arc that leads to it and any mark but up.
-- Parameters: $dataset, $pair_ids.
with marks as (
    select * from polarities
    where
        dataset = $dataset and pair_id in (select unnest($pair_ids::varchar[])) and polarity != 'up'
)

select
    t.pair_id,
    t.side,
    t.token,
    t.sentence,
    t.form,
    t.lemma,
    t.dep,
    t.head,
    m.polarity,
    m.operators
from tokens as t
left join marks as m on t.pair_id = m.pair_id and t.side = m.side and t.token = m.token
where
    t.dataset = $dataset
    and t.pair_id in (select unnest($pair_ids::varchar[]))
order by t.pair_id, t.side, t.token
