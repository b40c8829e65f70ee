-- One row is what a feature adds to the log odds of contradiction in a pair to show.
-- Variables: dataset, and the lists systems and pair_ids.
select
    pair_id,
    system,
    feature,
    reason,
    words,
    contribution,
    is_veto
from contradiction_contributions
where
    dataset = getvariable('dataset')
    and pair_id in (select unnest(getvariable('pair_ids')::varchar[]))
    and list_contains(getvariable('systems')::varchar[], system)
order by pair_id, system, feature, words
