-- One row is a pair with the verdict of a run, or the commonest verdict of several. The runs that
-- give another verdict add nothing to its confidence.
-- Parameters: $dataset, $systems.
select
    pair_id,
    label,
    if(
        count(confidence) = count(*),
        sum(confidence) / sum(count(*)) over (partition by pair_id),
        null
    ) as confidence
from predictions
where dataset = $dataset and list_contains($systems::varchar[], system)
group by pair_id, label
qualify row_number() over (partition by pair_id order by count(*) desc, min(system) asc) = 1
