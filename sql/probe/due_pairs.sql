-- One row is a rewrite of these kinds that counts for a system, with whether it has decided it.
-- Parameters: $dataset, $systems, $kinds.
select
    r.system,
    p.pair_key,
    r.is_decided
from _store.due_rewrites as r
inner join _store.all_pairs as p on r.dataset = p.dataset and r.pair_id = p.pair_id
where
    r.dataset = $dataset and list_contains($systems::varchar[], r.system)
    and list_contains($kinds::varchar[], r.kind)
