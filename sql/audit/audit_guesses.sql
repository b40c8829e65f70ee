-- One row is a labelled pair with the verdict of the hypothesis-only baseline.
-- Parameters: $dataset, $baseline.
select
    l.pair_id,
    l.class,
    x.label,
    x.confidence,
    x.correct
from temp.audit_labelled as l
inner join predictions as x
    on x.system = $baseline and x.dataset = $dataset and l.pair_id = x.pair_id
