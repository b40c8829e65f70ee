-- One row is the class probabilities of a pair to show.
-- Variables: dataset, and the lists systems and pair_ids.
select
    pair_id,
    system,
    p_entailment,
    p_neutral,
    p_contradiction,
    truncated
from predictions
where
    dataset = getvariable('dataset')
    and pair_id in (select unnest(getvariable('pair_ids')::varchar[]))
    and list_contains(getvariable('systems')::varchar[], system)
    and p_entailment is not null
order by pair_id, system
