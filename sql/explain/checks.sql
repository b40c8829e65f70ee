-- One row is a check that rejected a pair to show.
-- Parameters: $dataset, $pair_ids, $systems.
select
    pair_id,
    system,
    name,
    hypothesis_words,
    text_words
from checks
where
    dataset = $dataset
    and pair_id in (select unnest($pair_ids::varchar[]))
    and list_contains($systems::varchar[], system)
order by pair_id, system, name, hypothesis_words, text_words
