-- One row is a hypothesis triplet of a pair to show.
-- Variables: dataset, and the lists systems and pair_ids.
select
    pair_id,
    system,
    label,
    head,
    dependent,
    match_type,
    match_score,
    text_head,
    text_dependent
from matches
where
    dataset = getvariable('dataset')
    and pair_id in (select unnest(getvariable('pair_ids')::varchar[]))
    and list_contains(getvariable('systems')::varchar[], system)
order by pair_id, system, position
