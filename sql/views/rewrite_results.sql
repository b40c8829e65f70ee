-- One row is a system's decision on a rewrite, beside its decision on the parent.
--
-- parent_dataset: The dataset of the pair that the rewrite was made from.
-- parent_pair_id: That pair's id.
-- kind: The kind of rewrite.
-- family: What the kind does to a label.
-- gold: The rewrite's label; null if its parent has none.
-- label: The decision on the rewrite.
-- parent_label: The decision on the parent.
-- failed: Whether it is wrong, or without gold differs from parent_label; null if not counted.
select
    x.system,
    r.dataset,
    r.pair_id,
    r.parent_dataset,
    r.parent_pair_id,
    r.kind,
    r.family,
    x.gold,
    x.label,
    parent.label as parent_label,
    case
        when due.system is null then null
        when parent.correct then not x.correct
        else (x.label is distinct from parent.label)
    end as failed
from _store.rewrite_links as r
inner join predictions as x on r.dataset = x.dataset and r.pair_id = x.pair_id
inner join predictions as parent
    on
        x.system = parent.system and r.parent_dataset = parent.dataset
        and r.parent_pair_id = parent.pair_id
left join _store.due_rewrites as due
    on x.system = due.system and x.dataset = due.dataset and x.pair_id = due.pair_id
