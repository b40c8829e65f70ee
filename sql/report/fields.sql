-- One row is a field that sorts a dataset's labelled pairs into a few groups of some size, such as
-- phenomena, with the separator of its tags if it has one. Votes and copies of the task are none.
-- Parameters: $dataset, $most.
with entries as (
    select
        task,
        unnest(json_keys(meta)) as field,
        unnest(json_extract_string(meta, '$.*')) as value
    from pairs
    where dataset = $dataset and gold is not null
),

tagged as (
    select
        *,
        unnest(_store.tags(value, ';')) as tag
    from entries
    where length(value) <= 200
)

select
    field,
    if(bool_or(contains(value, ';')), ';', null) as separator
from tagged
group by field
having
    count(distinct tag) between 2 and least(40, count(*) / 5)
    and not bool_and(value is not distinct from task)
    and not bool_or(value like '[%' or value in ('entailment', 'neutral', 'contradiction'))
order by field
limit $most
