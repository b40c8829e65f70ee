-- One row is a rewrite that counts for a system: the system is right on its parent, or has decided
-- a parent without a label. Once a parent's label is corrected, the rewrite's no longer follows.
select
    parent.system,
    r.dataset,
    r.pair_id,
    r.parent_dataset,
    r.parent_pair_id,
    r.kind,
    x.system is not null as is_decided
from _store.rewrite_links as r
inner join _views.predictions as parent
    on r.parent_dataset = parent.dataset and r.parent_pair_id = parent.pair_id
left join _views.predictions as x
    on parent.system = x.system and r.dataset = x.dataset and r.pair_id = x.pair_id
where
    r.parent_gold is not distinct from parent.gold
    and (parent.correct or (parent.gold is null and parent.label is not null))
