-- One row is a check that runs are whole, with the number of rows that break it. An imported
-- or outdated run may lack pairs, as may one on answers or a model's on rewrites, and a hybrid
-- those that its base lacks.
with expected as (
    select
        p.run_id,
        p.pair_key,
        (r.traits ->> 'is_imported')::boolean or r.outdated_by is not null
        or r.kind = 'verification'
        or (r.kind in ('function', 'neural') and p.dataset in (from _store.rewrite_sets))
        or (base.run_id is not null and below.run_id is null) as may_be_partial
    from _store.run_pairs as p
    inner join _store.runs as r on p.run_id = r.run_id
    left join _store.runs as base
        on r.dataset_id = base.dataset_id and (r.settings ->> 'over') = base.system
    left join _store.predictions as below
        on base.run_id = below.run_id and p.pair_key = below.pair_key
    where r.signature is not null
),

matched as (
    select
        run_id,
        pair_key
    from _store.matches
    union all
    select
        run_id,
        pair_key
    from _store.lemma_matches
)

select
    'a finished run decides every pair' as name,
    count(*) as problems
from expected as e
anti join _store.predictions as x on e.run_id = x.run_id and e.pair_key = x.pair_key
where not e.may_be_partial
union all
select
    'every decision is the only one for a pair in a finished run' as name,
    count(*) - count(distinct row(e.run_id, e.pair_key)) filter (e.run_id is not null) as problems
from _store.predictions as x
left join expected as e on x.run_id = e.run_id and x.pair_key = e.pair_key
union all
select
    'every match belongs to a decision' as name,
    count(*) as problems
from matched as m
anti join _store.predictions as x on m.run_id = x.run_id and m.pair_key = x.pair_key
