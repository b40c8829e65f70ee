-- One row is a hub commit from which $author answered pairs of a dataset. Null stands for answers
-- that record none.
-- Parameters: $author, $dataset_id.
select distinct a.hub_commit
from _store.answers as a
semi join _store.pairs as p
    on a.text_id = p.text_id and a.hypothesis_id = p.hypothesis_id and p.dataset_id = $dataset_id
where a.author = $author
order by a.hub_commit nulls last
