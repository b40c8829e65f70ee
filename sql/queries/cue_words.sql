-- The hypothesis words that give the gold label away without the text.
-- Parameters: dataset, min_pairs (5), top (20).
select
    dataset,
    lemma,
    gold,
    pairs,
    share,
    base_rate,
    (share - base_rate) / sqrt(base_rate * (1 - base_rate) / pairs) as z
from _store.cues(getvariable('dataset'))
where pairs >= coalesce(getvariable('min_pairs')::int, 5) and share > base_rate
order by z desc, dataset asc, lemma asc, gold asc
limit coalesce(getvariable('top')::int, 20)
