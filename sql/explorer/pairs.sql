-- One row is a pair to show.
-- Variables: dataset, and the list pair_ids.
select
    pair_id,
    dataset,
    position,
    task,
    gold,
    text,
    hypothesis
from pairs
where
    dataset = getvariable('dataset')
    and pair_id in (select unnest(getvariable('pair_ids')::varchar[]))
order by pair_id
