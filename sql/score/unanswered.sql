-- One row is a text and hypothesis of a dataset that $author has yet to answer, with the first pair
-- that has them, and the hub commit of its earlier answers.
-- Parameters: $author, $dataset_id.
select
    p.text_id,
    p.hypothesis_id,
    arg_min(p.pair_id, p.position) as pair_id,
    t.text,
    h.text as hypothesis,
    (
        select max(e.hub_commit) from _store.answers as e
        where e.author = $author
    ) as hub_commit
from _store.pairs as p
inner join _store.texts as t on p.text_id = t.text_id
inner join _store.texts as h on p.hypothesis_id = h.text_id
anti join _store.answers as a
    on p.text_id = a.text_id and p.hypothesis_id = a.hypothesis_id and a.author = $author
where p.dataset_id = $dataset_id
group by p.text_id, p.hypothesis_id, t.text, h.text
order by min(p.position)
