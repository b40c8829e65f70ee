-- One row is a text and hypothesis of a dataset on which $author has no stored verdict, with the
-- first pair that has them. $pair_keys narrows the pairs.
-- Parameters: $author, $dataset_id; optionally $pair_keys.
select
    p.text_id,
    p.hypothesis_id,
    arg_min(p.pair_id, p.position) as pair_id,
    t.text,
    h.text as hypothesis
from _store.pairs as p
inner join _store.texts as t on p.text_id = t.text_id
inner join _store.texts as h on p.hypothesis_id = h.text_id
anti join _store.verdicts as v
    on p.text_id = v.text_id and p.hypothesis_id = v.hypothesis_id and v.author = $author
where
    p.dataset_id = $dataset_id
    and ($pair_keys::int[] is null or p.pair_key in (select unnest($pair_keys::int[])))
group by p.text_id, p.hypothesis_id, t.text, h.text
order by min(p.position)
