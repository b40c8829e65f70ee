-- The pairs of a dataset that share a sentence, or both, with another dataset, on either side.
-- Parameters: dataset.
select
    dataset,
    other,
    count(*) as pairs,
    count(*) filter (same_pair) as same_pair,
    count(*) filter (same_text) as same_text,
    count(*) filter (same_hypothesis) as same_hypothesis,
    array_to_string(list(pair_id order by position)[:10], ', ') as first_ids
from _store.leaks(getvariable('dataset'), null)
group by dataset, other
order by same_pair desc, pairs desc, dataset asc, other asc
