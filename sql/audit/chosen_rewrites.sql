-- One row is a rewrite of a pair that the system has right, or that has no label. The kinds take
-- turns, up to $most of each. `share` is that of the decided pairs which its kind can test.
-- Parameters: $most.
with decided as (
    select
        p.pair_id,
        p.gold,
        p.lot,
        v.label,
        count(*) over () as total
    from temp.audit_pairs as p
    inner join temp.audit_verdicts as v on p.pair_id = v.pair_id
)

select
    d.pair_id,
    r.kind as rewrite,
    r.family,
    r.task,
    r.text,
    r.hypothesis,
    coalesce(r.gold, d.label) as expected,
    count(*) over (partition by r.kind) / d.total as share,
    row_number() over (partition by r.kind order by d.lot) as turn
from temp.audit_written as r
inner join decided as d on r.parent_pair_id = d.pair_id
where _store.agree(d.label, coalesce(d.gold, d.label))
qualify turn <= $most
order by turn, r.kind
