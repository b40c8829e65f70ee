-- One row is a flip of one of these pairs, than which none is smaller.
-- Parameters: $system, $dataset, $pair_ids.
select f.*  -- noqa: AM04
from flips as f
inner join pairs as p on f.dataset = p.dataset and f.pair_id = p.pair_id
where
    f.system = $system and f.dataset = $dataset
    and f.pair_id in (select unnest($pair_ids::varchar[]))
qualify f.size = min(f.size) over (partition by f.pair_id)
order by p.position, f.rank
