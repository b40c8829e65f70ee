-- One row is a rewrite that a system fails, with its parent: the $most shortest of each kind.
-- Parameters: $dataset, $systems, $most; optionally $slice.
select
    r.system,
    r.kind,
    r.pair_id,
    r.parent_pair_id,
    r.gold,
    r.label,
    r.parent_label,
    p.text,
    p.hypothesis,
    parent.text as parent_text,
    parent.hypothesis as parent_hypothesis
from rewrite_results as r
inner join pairs as p on r.dataset = p.dataset and r.pair_id = p.pair_id
inner join pairs as parent
    on r.parent_dataset = parent.dataset and r.parent_pair_id = parent.pair_id
where
    r.failed and r.dataset = $dataset and list_contains($systems::varchar[], r.system)
    and _store.in_slice($slice, r.parent_dataset, r.parent_pair_id)
qualify
    row_number() over (
        partition by r.system, r.kind order by len(p.text) + len(p.hypothesis), p.position
    ) <= $most
order by list_position($systems::varchar[], r.system), r.kind, p.position
