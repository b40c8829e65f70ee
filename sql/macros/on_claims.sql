-- One row is a group's measures of claims and marks, in a run that checks answers claim by claim.
-- `relation` names the decisions of `_store.summary`.
-- noqa: disable=LT02,RF02
create or replace macro _store.on_claims(relation, on_original) as table
with gold_spans as (
    select
        p.pair_key,
        p.pair_id,
        p.dataset_id,
        if(
            on_original,
            _store.gold_spans(p.original_gold, a.spans),
            _store.gold_spans(p.gold, coalesce(own.spans, a.spans))
        ) as spans
    from _store.answers as a
    inner join _store.golds as p on a.dataset_id = p.dataset_id and a.pair_id = p.pair_id
    left join _store.annotations as own on p.pair_key = own.pair_key
),

-- Spans count only in a dataset that has some.
checked as (
    select
        r.run_id,
        r.system,
        d.name as dataset,
        g.pair_key,
        g.pair_id,
        if(bool_or(len(g.spans) > 0) over (partition by r.run_id), g.spans, null) as spans
    from gold_spans as g
    inner join _store.datasets as d on g.dataset_id = d.dataset_id
    inner join _store.runs as r on g.dataset_id = r.dataset_id
    where r.kind = 'verification'
),

counted as materialized (
    select
        x.group_key,
        x.is_entailed,
        c.run_id,
        c.pair_key,
        c.spans
    from query_table(relation) as x
    inner join checked as c
        on x.system = c.system and x.dataset = c.dataset and x.pair_id = c.pair_id
),

marks as (
    select
        run_id,
        pair_key,
        list([start_offset, end_offset]) as spans
    from _store.unsupported_spans
    group by run_id, pair_key
),

flagged as (
    select distinct
        run_id,
        pair_key
    from _store.claims
    where label in ('contradicted', 'not_found')
),

characters as (
    select
        c.group_key,
        c.is_entailed,
        f.run_id is not null as is_flagged,
        _store.characters(c.spans) as due,
        if(c.spans is null, null, _store.characters(coalesce(m.spans, []))) as marked
    from counted as c
    left join marks as m on c.run_id = m.run_id and c.pair_key = m.pair_key
    left join flagged as f on c.run_id = f.run_id and c.pair_key = f.pair_key
),

totals as (
    select
        group_key,
        avg(is_flagged::int) filter (is_entailed = 1) as true_flagged,
        count(due) as span_n,
        sum(len(due)) as due_characters,
        sum(len(marked)) as marked_characters,
        sum(len(list_intersect(due, marked))) as hits
    from characters
    group by group_key
),

known_claims as (
    select
        c.group_key,
        k.score,
        len([s for s in c.spans if s[1] < k.end_offset and s[2] > k.start_offset]) = 0  -- noqa
            as is_true
    from counted as c
    inner join _store.claims as k on c.run_id = k.run_id and c.pair_key = k.pair_key
    where c.spans is not null
),

-- As in `_store.ranked`, a tie counts half, and a claim without a score wins nothing.
claim_ties as (
    select
        group_key,
        count(*) filter (is_true) as trues,
        count(*) - trues as falses,
        if(
            score is null,
            0,
            sum(count(*) filter (is_true)) over (partition by group_key order by score desc)
            - trues / 2
        ) as above
    from known_claims
    group by group_key, score
),

ranking as (
    select
        group_key,
        sum(falses * above) / nullif(sum(trues) * sum(falses), 0) as claim_auc
    from claim_ties
    group by group_key
)

select
    t.group_key,
    t.true_flagged,
    r.claim_auc,
    nullif(t.span_n, 0) as span_n,
    t.hits / nullif(t.marked_characters, 0) as span_precision,
    t.hits / nullif(t.due_characters, 0) as span_recall,
    2 * t.hits / nullif(t.due_characters + t.marked_characters, 0) as span_f1
from totals as t
left join ranking as r on t.group_key = r.group_key
