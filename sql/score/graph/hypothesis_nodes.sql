-- One row is a hypothesis node that has to be mapped, with how rare its word is: from about -1 for
-- the commonest to 1 for one that WordNet's glosses never use.
select
    p.pair_key,
    n.node,
    n.class,
    round((coalesce(f.idf, 12) - 7) / 5, 2) as rarity
from temp.batch_pairs as p
inner join _store.nodes as n on p.hypothesis_parse = n.parse_id
left join _store.frequencies as f on n.stem = f.stem
order by all
