-- One row is a value of a field, such as a generator, beside the baseline's answers to the same
-- questions from the same sources. Where it has several answers to one, their share counts.
-- Parameters: $systems, $dataset, $field (a JSON pointer), $baseline.
with shares as (
    select
        system,
        meta ->> $field as value,
        md5(to_json([question] || sources)) as prompt,
        avg(faithful::int) as faithful
    from checked_answers
    where list_contains($systems, system) and dataset = $dataset
    group by all
)

select
    own.system,
    own.value,
    count(*) as paired,
    avg(own.faithful - base.faithful) as difference,
    count(*) filter (own.faithful > base.faithful) as fixed,
    count(*) filter (own.faithful < base.faithful) as broken
from shares as own
inner join shares as base on own.system = base.system and own.prompt = base.prompt
where base.value = $baseline and own.value is distinct from $baseline
group by all
order by all
