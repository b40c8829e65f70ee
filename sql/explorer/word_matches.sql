-- One row is a hypothesis word of a pair to show.
-- Variables: dataset, and the lists systems and pair_ids.
select
    pair_id,
    system,
    position,
    word,
    text_word,
    weight
from word_matches
where
    dataset = getvariable('dataset')
    and pair_id in (select unnest(getvariable('pair_ids')::varchar[]))
    and list_contains(getvariable('systems')::varchar[], system)
order by pair_id, system, position
