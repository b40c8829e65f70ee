-- One row is a check that rejected a pair to show.
-- Variables: dataset, and the lists systems and pair_ids.
select
    pair_id,
    system,
    name,
    hypothesis_words,
    text_words
from checks
where
    dataset = getvariable('dataset')
    and pair_id in (select unnest(getvariable('pair_ids')::varchar[]))
    and list_contains(getvariable('systems')::varchar[], system)
order by pair_id, system, name, hypothesis_words, text_words
