-- One row is a run's decision on a pair. Its `objection` is the veto or the broken proof by which
-- structure alone has refused the pair, if it has.
-- Parameters: $run_id.
with objections as (
    select
        pair_key,
        reason as objection
    from _store.overrulings
    where run_id = $run_id
    union all
    select
        pair_key,
        concat_ws(': ', regexp_replace(reason, '^veto: ', ''), words) as objection
    from _store.contributions
    where run_id = $run_id and is_veto
    union all
    select
        pair_key,
        reason as objection
    from _store.edits
    where run_id = $run_id and not is_safe
)

select
    p.*,  -- noqa: AM04
    min(o.objection) filter (p.label != 'entailment') as objection
from _store.predictions as p
left join objections as o on p.pair_key = o.pair_key
where p.run_id = $run_id
group by all
order by p.pair_key
