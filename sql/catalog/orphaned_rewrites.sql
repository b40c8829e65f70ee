-- One row is a dataset of rewrites, of which some come from sentences that are no longer stored.
-- `is_held` says whether it has corrections, notes or an imported run. `kept` are its other pairs.
-- Parameters: $parents.
with held as (
    select dataset_id from _store.annotations
    union
    select dataset_id from _store.runs
    where kind = 'imported'
)

select
    d.name,
    d.source,
    any_value(r.parent_dataset) as parent,
    d.dataset_id in (select h.dataset_id from held as h) as is_held,
    list({
        'pair_id': p.pair_id,
        'text': t.text,
        'hypothesis': y.text,
        'gold': p.gold,
        'task': p.task,
        'kind': r.kind,
        'family': r.family
    } order by p.position) filter (l.pair_id is not null) as kept
from _store.rewrites as r
inner join _store.pairs as p on r.pair_key = p.pair_key
inner join _store.datasets as d on p.dataset_id = d.dataset_id
inner join _store.texts as t on p.text_id = t.text_id
inner join _store.texts as y on p.hypothesis_id = y.text_id
left join _store.rewrite_links as l on d.name = l.dataset and p.pair_id = l.pair_id
where list_contains($parents, r.parent_dataset)
group by d.dataset_id, d.name, d.source
having count(l.pair_id) < count(*)
order by d.name
