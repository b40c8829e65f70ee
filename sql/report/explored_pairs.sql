-- One row is a pair that the explorer lists, with the number that it would list but for its cap.
-- Annotated pairs come first. Then each list that a page leads to gives its pairs in turn: a
-- system's on an application, the most confident errors first; its failures on a kind of rewrite,
-- with their parents; a kind of overruling; and the pairs that `why` examined.
-- The pairs of $findings take turns too, under a cap of their own. A rewrite is in $slice if its
-- parent is. A pair that no system decides is listed only in the $audited datasets.
-- Parameters: $systems, $datasets, $audited, $findings; optionally $slice, $cap.
with members as (
    select
        p.dataset,
        p.pair_id,
        p.position,
        len(p.text) + len(p.hypothesis) as size
    from pairs as p
    left join rewrites as r on p.dataset = r.dataset and p.pair_id = r.pair_id
    where
        list_contains($datasets::varchar[], p.dataset)
        and _store.in_slice(
            $slice, coalesce(r.parent_dataset, p.dataset), coalesce(r.parent_pair_id, p.pair_id)
        )
),

turns as (
    select
        x.system,
        x.dataset,
        x.pair_id,
        row_number() over (
            partition by x.system, x.dataset, x.task
            order by x.correct asc nulls last, x.confidence desc nulls last, x.position asc
        ) as turn
    from _store.counted_predictions as x
    semi join members as m on x.dataset = m.dataset and x.pair_id = m.pair_id
    union all
    select
        r.system,
        unnest([r.dataset, r.parent_dataset]) as dataset,
        unnest([r.pair_id, r.parent_pair_id]) as pair_id,
        row_number() over (
            partition by r.system, r.dataset, r.kind order by m.size, m.position
        ) as turn
    from rewrite_results as r
    inner join members as m on r.dataset = m.dataset and r.pair_id = m.pair_id
    where r.failed
    union all
    select
        o.system,
        o.dataset,
        o.pair_id,
        row_number() over (partition by o.system, o.dataset, o.kind order by m.position) as turn
    from overrulings as o
    inner join members as m on o.dataset = m.dataset and o.pair_id = m.pair_id
    union all
    select distinct
        e.system,
        e.dataset,
        e.pair_id,
        dense_rank() over (partition by e.system, e.dataset order by e.position) as turn
    from _store.what_if_edits as e
),

candidates as (
    select
        m.dataset,
        m.pair_id,
        m.position,
        count(f.place) > 0 as is_found,
        least(min(t.turn), min(f.place)) as first_turn
    from members as m
    left join turns as t
        on
            m.dataset = t.dataset and m.pair_id = t.pair_id
            and list_contains($systems::varchar[], t.system)
    left join finding_pairs as f
        on
            m.dataset = f.dataset and m.pair_id = f.pair_id
            and list_contains($findings::varchar[], f.finding_id)
    group by m.dataset, m.pair_id, m.position
    having first_turn is not null or list_contains($audited::varchar[], m.dataset)
)

select
    c.dataset,
    c.pair_id,
    count(*) over () as total
from candidates as c
left join annotations as a on c.dataset = a.dataset and c.pair_id = a.pair_id
qualify
    row_number() over (
        partition by c.is_found order by a.pair_id is null, c.first_turn, c.dataset, c.position
    ) <= coalesce($cap, total)
order by c.dataset, c.position
