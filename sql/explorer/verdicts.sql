-- One row is a system's decision on a pair to show.
-- Variables: dataset, and the lists systems and pair_ids.
select
    pair_id,
    system,
    label,
    score,
    confidence,
    correct,
    in_training
from predictions
where
    dataset = getvariable('dataset')
    and pair_id in (select unnest(getvariable('pair_ids')::varchar[]))
    and list_contains(getvariable('systems')::varchar[], system)
order by pair_id, system
