-- The accuracy that a system reaches if it answers only above a confidence.
-- Parameters: system, dataset.
with levels as (
    select
        system,
        dataset,
        confidence,
        sum(count(*)) over surer::bigint as answered,
        sum(sum(correct::int)) over surer / answered as accuracy,
        answered / sum(count(*)) over (partition by system, dataset) as coverage,
        ceil(round(10 * coverage, 9)) as tenth
    from predictions
    where
        correct is not null and (confidence is not null or label is null)
        and coalesce(
            system = getvariable('system'),
            system not in (
                select runs.system from runs
                where runs.is_baseline
            )
        )
        and _store.is_chosen(getvariable('dataset'), dataset)
    group by system, dataset, confidence
    window surer as (partition by system, dataset order by confidence desc)
)

-- One row for each tenth of coverage that a threshold can reach.
select
    system,
    dataset,
    min(confidence) as min_confidence,
    max(answered) as answered,
    max(coverage) as coverage,
    arg_min(accuracy, confidence) as accuracy
from levels
where confidence is not null
group by system, dataset, tenth
order by system asc, dataset asc, min_confidence desc
