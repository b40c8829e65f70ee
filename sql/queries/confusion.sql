-- Each system's decisions against the gold labels.
-- Parameters: system, dataset.
select
    system,
    dataset,
    gold,
    label,
    count(*) as pairs,
    count(*) / sum(count(*)) over (partition by system, dataset, gold) as share_of_gold
from predictions
where
    gold is not null
    and coalesce(
        system = getvariable('system'),
        system not in (
            select runs.system from runs
            where runs.is_baseline
        )
    )
    and _store.is_chosen(getvariable('dataset'), dataset)
group by system, dataset, gold, label
order by system, dataset, gold, label
