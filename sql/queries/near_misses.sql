-- The false negatives in which a single triplet was unmatched, with that triplet.
-- Parameters: system, dataset, top (20).
with lacking as (
    select
        system,
        dataset,
        pair_id,
        any_value(concat_ws(' ', label, head, dependent)) as unmatched
    from matches
    where
        match_score = 0
        and system = coalesce(getvariable('system'), system)
        and _store.is_chosen(getvariable('dataset'), dataset)
    group by system, dataset, pair_id
    having count(*) = 1
)

select
    e.system,
    e.dataset,
    e.pair_id,
    e.score,
    m.unmatched,
    e.text,
    e.hypothesis
from lacking as m
inner join errors as e on m.system = e.system and m.dataset = e.dataset and m.pair_id = e.pair_id
where e.error = 'false negative'
order by e.score desc, e.system asc, e.dataset asc, e.pair_id asc
limit coalesce(getvariable('top')::int, 20)
