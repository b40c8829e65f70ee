-- One row is a flip of one of these pairs, of the best sort that the pair has: as clear, as
-- grammatical and as small as its first.
-- Parameters: $system, $dataset, $pair_ids.
select f.*  -- noqa: AM04
from flips as f
inner join pairs as p on f.dataset = p.dataset and f.pair_id = p.pair_id
where
    f.system = $system and f.dataset = $dataset
    and f.pair_id in (select unnest($pair_ids::varchar[]))
qualify
    (f.is_slight, f.is_grammatical, f.size)
    = first((f.is_slight, f.is_grammatical, f.size)) over (partition by f.pair_id order by f.rank)
order by p.position, f.rank
