-- One row is a pair that the explorer lists, with the number that it would list but for its cap.
-- Annotated pairs come first. Then each system and application gives its pairs in turn, its most
-- confident errors first.
-- Parameters: $systems, $datasets; optionally $slice, $cap.
with turns as (
    select
        x.dataset,
        x.pair_id,
        x.position,
        row_number() over (
            partition by x.system, x.dataset, x.task
            order by x.correct asc nulls last, x.confidence desc nulls last, x.position asc
        ) as turn
    from predictions as x
    where
        list_contains($systems::varchar[], x.system)
        and list_contains($datasets::varchar[], x.dataset)
        and _store.in_slice($slice, x.dataset, x.pair_id)
),

candidates as (
    select
        dataset,
        pair_id,
        position,
        min(turn) as first_turn
    from turns
    group by dataset, pair_id, position
)

select
    c.dataset,
    c.pair_id,
    count(*) over () as total
from candidates as c
left join annotations as a on c.dataset = a.dataset and c.pair_id = a.pair_id
qualify
    row_number() over (order by a.pair_id is null, c.first_turn, c.dataset, c.position)
    <= coalesce($cap, total)
order by c.dataset, c.position
