-- One row is another system that decides some labelled pair of a dataset that this one decides.
-- Parameters: $system, $dataset, $systems; optionally $slice.
select other.system
from predictions as x
inner join predictions as other on x.dataset = other.dataset and x.pair_id = other.pair_id
where
    x.system = $system
    and x.dataset = $dataset
    and x.gold is not null
    and other.system != x.system
    and list_contains($systems, other.system)
    and _store.in_slice($slice, x.dataset, x.pair_id)
group by other.system
order by list_position($systems, other.system)
