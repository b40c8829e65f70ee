-- One row is a group's sums over its two rankings, by confidence and by score. `relation` names the
-- decisions of `_store.summary`. Pairs are tied if they agree in the ranked value and tie_breaker.
-- noqa: disable=LT02,RF02
create or replace macro _store.ranked(relation) as table
with
-- A tie group in each of the two rankings: its pairs and hits, and those that come before it.
confidence_ties as (
    select
        group_key,
        count(*) as size,
        sum(is_correct)::bigint as hits,
        (sum(count(*)) over ranking)::bigint - size as before,
        (sum(sum(is_correct)) over ranking)::bigint - hits as hits_before
    from query_table(relation)
    group by group_key, confidence, tie_breaker
    window ranking as (partition by group_key order by confidence desc, tie_breaker asc)
),

-- A pair without an answer is not ranked by score, so it adds nothing to average precision or AUC.
score_ties as materialized (
    select
        group_key,
        score,
        count(*) as size,
        sum(is_entailed)::bigint as hits,
        (sum(count(*)) over ranking)::bigint - size as before,
        (sum(sum(is_entailed)) over ranking)::bigint - hits as hits_before
    from query_table(relation)
    where given is not null
    group by group_key, score, tie_breaker
    window ranking as (partition by group_key order by score desc, tie_breaker asc)
),

-- Over all orders of a tie group, the expected count of hits rises linearly through its steps.
addends as (
    select
        group_key,
        list_aggregate([
            (hits_before + step * hits / size) / (before + step) for step in range(1, size + 1)
        ], 'fsum') as accuracies
    from confidence_ties
    union all by name
    select
        group_key,
        hits / size * list_aggregate([
            (hits_before + 1 + step * (hits - 1) / greatest(size - 1, 1)) / (before + 1 + step)
            for step in range(size)
        ], 'fsum') as precisions
    from score_ties
    where hits > 0
    union all by name
    -- Each other pair is outranked by the entailed ones above it, and by half of those tied.
    select
        group_key,
        sum(size - hits) * (min(hits_before) + sum(hits) / 2) as wins
    from score_ties
    group by group_key, score
)

select
    group_key,
    fsum(accuracies) as accuracies,
    coalesce(fsum(precisions), 0) as precisions,
    coalesce(sum(wins), 0) as wins
from addends
group by group_key
