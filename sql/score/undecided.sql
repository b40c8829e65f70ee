-- One row is a text and hypothesis of a dataset on which $author has no stored verdict, with the
-- first pair that has them.
-- Parameters: $author, $dataset_id.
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
where p.dataset_id = $dataset_id
group by p.text_id, p.hypothesis_id, t.text, h.text
order by min(p.position)
