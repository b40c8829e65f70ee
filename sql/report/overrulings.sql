-- One row is a kind of overruling: how many of a model's verdicts it changed, how many of them
-- rightly, and the first pair that it changed.
-- Parameters: $systems, $dataset; optionally $slice.
select
    o.system,
    o.kind,
    o.label = 'entailment' as to_entailment,
    count(*) as n,
    count(*) filter (o.correct) as rightly,
    avg(o.correct::int) as share_right,
    arg_min(o.pair_id, p.position) as pair_id,
    arg_min(o.reason, p.position) as reason
from overrulings as o
inner join pairs as p on o.dataset = p.dataset and o.pair_id = p.pair_id
where
    list_contains($systems, o.system) and o.dataset = $dataset
    and _store.in_slice($slice, o.dataset, o.pair_id)
group by o.system, o.kind, to_entailment
order by list_position($systems, o.system) asc, n desc, o.kind asc
