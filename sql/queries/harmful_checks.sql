-- How often each check rejected a pair that is in fact entailed.
-- Parameters: system, dataset.
with fired as (
    select distinct
        system,
        dataset,
        pair_id,
        name
    from checks
    where
        system = coalesce(getvariable('system'), system)
        and _store.is_chosen(getvariable('dataset'), dataset)
)

select
    c.system,
    c.name,
    count(*) as rejected,
    count(*) filter (p.gold = 'entailment') as wrongly,
    wrongly / rejected as share_wrong,
    min(p.dataset || ' ' || p.pair_id) filter (p.gold = 'entailment') as example
from fired as c
inner join pairs as p on c.dataset = p.dataset and c.pair_id = p.pair_id
where p.gold is not null
group by c.system, c.name
order by wrongly desc, c.system asc, c.name asc
