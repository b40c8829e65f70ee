-- One row is a word of a pair to show, with the arc that leads to it.
-- Variables: dataset, and the list pair_ids.
select
    pair_id,
    side,
    token,
    sentence,
    form,
    lemma,
    dep,
    head
from tokens
where
    dataset = getvariable('dataset')
    and pair_id in (select unnest(getvariable('pair_ids')::varchar[]))
order by pair_id, side, token
