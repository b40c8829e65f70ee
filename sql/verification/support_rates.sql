-- One row is a system on a set of answers, or on those that share the values of some fields. The
-- labels are shares of the claims, `faithful` is the share of answers whose every claim is
-- supported, and the rest count sentences that were passed over, and spans by their kind.
-- Parameters: $systems, $dataset, $by (JSON pointers).
with chosen as (
    select
        system,
        dataset,
        answer_id,
        faithful,
        passed_over,
        list_transform($by::varchar[], lambda field: meta ->> field) as fields
    from checked_answers
    where list_contains($systems, system) and dataset = $dataset
),

totals as (
    select
        system,
        dataset,
        fields,
        count(*) as n,
        avg(faithful::int) as faithful,
        sum(passed_over)::bigint as passed_over
    from chosen
    group by all
),

labels as (
    select
        a.system,
        a.fields,
        count(*) as claims,
        avg((c.label is not distinct from 'supported')::int) as supported,
        avg((c.label is not distinct from 'unconfirmed')::int) as unconfirmed,
        avg((c.label is not distinct from 'contradicted')::int) as contradicted,
        avg((c.label is not distinct from 'not_found')::int) as not_found,
        avg((c.label is distinct from 'supported')::int) as unsupported
    from chosen as a
    inner join claims as c
        on a.system = c.system and a.dataset = c.dataset and a.answer_id = c.answer_id
    group by all
),

kinds as (
    select
        a.system,
        a.fields,
        histogram(s.kind) as spans
    from chosen as a
    inner join unsupported_spans as s
        on a.system = s.system and a.dataset = s.dataset and a.answer_id = s.answer_id
    group by all
)

select
    a.system,
    a.dataset,
    a.fields,
    a.n,
    coalesce(l.claims, 0) as claims,
    l.supported,
    l.unconfirmed,
    l.contradicted,
    l.not_found,
    l.unsupported,
    a.faithful,
    _store.wilson(a.faithful, a.n, -1) as faithful_low,
    _store.wilson(a.faithful, a.n, 1) as faithful_high,
    a.passed_over,
    coalesce(k.spans['name'], 0)::bigint as names,  -- noqa: RF04
    coalesce(k.spans['number'], 0)::bigint as numbers,
    (
        coalesce(k.spans['roles'], 0) + coalesce(k.spans['negation'], 0)
        + coalesce(k.spans['opposite'], 0)
    )::bigint as reversals,
    coalesce(k.spans['citation'], 0)::bigint as citations,
    (coalesce(k.spans['detail'], 0) + coalesce(k.spans['claim'], 0))::bigint as details
from totals as a
left join labels as l on a.system = l.system and a.fields = l.fields
left join kinds as k on a.system = k.system and a.fields = k.fields
order by list_position($systems, a.system) asc, l.unsupported desc, a.fields asc
