-- The pairs that occur more than once, within or across datasets; conflicting labels first.
-- Parameters: dataset, top (20).
with repeated as (
    select
        dataset,
        pair_id,
        gold,
        text,
        hypothesis,
        _store.likeness(text, hypothesis) as likeness
    from pairs
    where dataset = getvariable('dataset') or _store.is_chosen(null, dataset)
    qualify count(*) over (partition by likeness) > 1
)

select
    count(*) as copies,
    not _store.all_agree(list(gold)) as conflicting,
    array_to_string(list_sort(list(concat_ws(' ', dataset, pair_id, gold))), ', ') as places,
    min(text) as text,
    min(hypothesis) as hypothesis
from repeated
group by likeness
having bool_or(dataset = coalesce(getvariable('dataset'), dataset))
order by conflicting desc, copies desc, places asc
limit coalesce(getvariable('top')::int, 20)
