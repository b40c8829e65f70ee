-- One row is a pair's score: 1 less the cost of its mapping, and the checks that reject it.
-- A substitution's weight is its share of the cost.
with substitutions as (
    select
        pair_key,
        weight * cost as share
    from temp.mapped_nodes
    union all
    select
        pair_key,
        weight * cost as share
    from temp.mapped_edges
),

rejections as (
    select
        pair_key,
        list(distinct name order by name) as checks
    from temp.failed_checks
    group by pair_key
)

select
    p.pair_key,
    p.task,
    -- A hypothesis without a node has nothing that could be matched.
    round(greatest(0, 1 - coalesce(sum(s.share), 1)), 10) as score,
    coalesce(r.checks, []) as checks
from temp.batch_pairs as p
left join substitutions as s on p.pair_key = s.pair_key
left join rejections as r on p.pair_key = r.pair_key
group by all
order by p.pair_key
