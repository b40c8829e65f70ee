-- One row is a word of a pair to show, whose deletion, alone or with its phrase, moves the score.
-- Parameters: $dataset, $pair_ids, $systems.
select
    pair_id,
    system,
    side,
    token as _token,
    word,
    effect,
    deleted_with is null as is_alone
from word_effects
where
    dataset = $dataset and effect != 0
    and pair_id in (select unnest($pair_ids::varchar[]))
    and list_contains($systems::varchar[], system)
order by pair_id asc, system asc, side desc, token asc
