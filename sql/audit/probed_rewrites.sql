-- One row is a stored rewrite that counts for a system, as in `chosen_rewrites`, with its verdict.
-- Parameters: $dataset, $system.
select
    x.dataset,
    x.parent_pair_id as pair_id,
    x.kind as rewrite,
    x.family,
    p.text,
    p.hypothesis,
    coalesce(x.gold, x.parent_label) as expected,
    x.label,
    count(distinct x.parent_pair_id) over (partition by x.kind)
    / (select count(*) from temp.audit_verdicts) as share
from rewrite_results as x
inner join runs as r on x.system = r.system and x.dataset = r.dataset
inner join pairs as p on x.dataset = p.dataset and x.pair_id = p.pair_id
where x.system = $system and x.parent_dataset = $dataset and x.failed is not null and not r.outdated
qualify row_number() over (partition by x.parent_pair_id, x.kind order by x.dataset) = 1
