-- How many of a dataset's pairs, texts and hypotheses another dataset also has.
-- Parameters: dataset.
with parts as (
    select
        dataset,
        unnest(['pair', 'text', 'hypothesis']) as part,
        unnest([
            hash(lower(trim(text, ' .')), lower(trim(hypothesis, ' .'))),
            hash(lower(trim(text, ' .'))),
            hash(lower(trim(hypothesis, ' .')))
        ]) as content
    from pairs
),

counts as (
    select
        dataset,
        part,
        content,
        count(*) as pairs
    from parts
    group by dataset, part, content
)

select
    a.dataset,
    b.dataset as other,
    coalesce(sum(a.pairs) filter (a.part = 'pair'), 0)::bigint as same_pair,
    coalesce(sum(a.pairs) filter (a.part = 'text'), 0)::bigint as same_text,
    coalesce(sum(a.pairs) filter (a.part = 'hypothesis'), 0)::bigint as same_hypothesis
from counts as a
inner join counts as b on a.part = b.part and a.content = b.content and a.dataset != b.dataset
where a.dataset = coalesce(getvariable('dataset'), a.dataset)
group by a.dataset, b.dataset
order by same_pair desc, same_text desc, a.dataset asc, other asc
