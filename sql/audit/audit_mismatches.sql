-- One row is a hypothesis that the system was asked about under another pair's text, where its
-- verdict should have changed. Any system may keep the verdict that it gives most unrelated
-- sentences, unless that is entailment.
with usual as (
    select label from temp.audit_lent
    group by label
    order by count(*) desc, label asc
    limit 1
)

select
    x.pair_id,
    x.text,
    x.hypothesis,
    x.original,
    x.label
from temp.audit_lent as x
cross join usual
where x.original = 'entailment' or x.original is distinct from usual.label
