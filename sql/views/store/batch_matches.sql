-- One row is a hypothesis triplet's match in the run run_id, for the pairs that are being scored.
select
    pair_key,
    match_score
from _store.matches
where
    run_id = getvariable('run_id')
    and pair_key >= coalesce(getvariable('first_pair'), 0)
    and pair_key <= coalesce(getvariable('last_pair'), 2147483647)
