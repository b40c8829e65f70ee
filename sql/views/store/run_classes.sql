-- One row is a run with the classes that it is counted on: 3 if neither it nor its dataset's labels
-- are two-way, and else 2. The source's labels may allow another number than the corrected ones.
-- A run is two-way if most of its other labels than entailment are not_entailment.
with labelled as (
    select
        dataset_id,
        _store.is_three_way(gold) as has_three,
        _store.is_three_way(original_gold) as had_three
    from _store.golds
    group by dataset_id
),

scored as (
    select
        r.system,
        r.dataset_id,
        (r.traits ->> 'has_scores')::boolean as has_scores,
        (r.traits ->> 'classes')::int = 3 and r.run_id not in (
            select x.run_id from _store.predictions as x
            where x.label != 'entailment'
            group by x.run_id
            having avg((x.label = 'not_entailment')::int) > 0.5
        ) as has_three
    from _store.runs as r
)

select
    scored.system,
    d.name as dataset,
    scored.has_scores,
    if(scored.has_three and labelled.has_three, 3, 2) as classes,
    if(scored.has_three and labelled.had_three, 3, 2) as original_classes
from scored
inner join labelled on scored.dataset_id = labelled.dataset_id
inner join _store.datasets as d on scored.dataset_id = d.dataset_id
