-- One row is a decided pair's hypothesis under the text of another pair. The system's verdicts
-- take turns, so that a few rows have some of each.
-- Parameters: $most.
with texts as (
    select
        _store.wording(text) as wording,
        min(text) as text,
        min(lot) as lot
    from temp.audit_pairs
    group by wording
),

lenders as (
    select
        wording,
        coalesce(lead(text) over (order by lot), first(text) over (order by lot)) as text
    from texts
),

lent as (
    select
        p.pair_id,
        p.task,
        p.lot,
        l.text,
        p.hypothesis,
        v.label as original,
        _store.likeness(l.text, p.hypothesis) as likeness
    from temp.audit_pairs as p
    inner join temp.audit_verdicts as v on p.pair_id = v.pair_id
    inner join lenders as l on _store.wording(p.text) = l.wording
    where v.label is not null and _store.wording(l.text) != _store.wording(p.hypothesis)
)

select
    lent.pair_id,
    lent.task,
    lent.text,
    lent.hypothesis,
    lent.original
from lent
anti join temp.audit_pairs as p on lent.likeness = p.likeness
order by row_number() over (partition by lent.original order by lent.lot), lent.original
limit $most
