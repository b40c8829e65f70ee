-- One row is an annotation that was set aside, with a pair that has its sentences and no other.
-- Parameters: $dataset_id.
with waiting as (
    select
        rowid as annotation,
        text,
        hypothesis,
        row_number() over (partition by text, hypothesis order by rowid) as twin
    from _store.annotations
    where dataset_id = $dataset_id and pair_key is null
),

free as (
    select
        p.pair_key,
        t.text,
        h.text as hypothesis,
        row_number() over (partition by p.text_id, p.hypothesis_id order by p.position) as twin
    from _store.pairs as p
    anti join _store.annotations as a on p.pair_key = a.pair_key
    inner join _store.texts as t on p.text_id = t.text_id
    inner join _store.texts as h on p.hypothesis_id = h.text_id
    where p.dataset_id = $dataset_id
)

select
    waiting.annotation,
    free.pair_key
from waiting
inner join free
    on
        waiting.text = free.text and waiting.hypothesis = free.hypothesis
        and waiting.twin = free.twin
