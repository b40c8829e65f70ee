-- One row is your correction of a pair's gold label, your note on the pair, or both.
--
-- pair_id: The pair's id; null while the dataset, since it was replaced, lacks these sentences.
-- gold: The corrected label; null for a note alone.
-- note: The note.
-- original_gold: The label in the source.
-- text: The text.
-- hypothesis: The hypothesis.
-- spans: In an answer, the start and end of each span that you marked as unsupported.
select
    d.name as dataset,
    p.pair_id,
    a.gold,
    a.note,
    p.gold as original_gold,
    a.text,
    a.hypothesis,
    a.spans::json::int[][] as spans
from _store.annotations as a
inner join _store.datasets as d on a.dataset_id = d.dataset_id
left join _store.pairs as p on a.pair_key = p.pair_key
order by d.dataset_id, p.position, a.text, a.hypothesis
