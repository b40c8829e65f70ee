-- One row is a pair that strong systems decide, and that the user has not annotated. It is doubted
-- if they all give one other label than gold, surely enough where they say how sure they are.
-- `chance` is how likely they would all be wrong if each erred by itself. Null takes a default.
-- noqa: disable=LT02,RF02,RF03
create or replace macro _store.label_votes(of_dataset, min_confidence, min_systems) as table
with votes as (
    select
        x.dataset,
        x.pair_id,
        x.position,
        count(*) as systems,
        list(x.system order by x.system) as voters,
        avg(x.confidence) filter (x.confidence between 0 and 1) as mean_confidence,
        coalesce(min(nullif(x.label, 'not_entailment')), min(x.label)) as suggested,
        product(x.error_rate) as chance,
        list(x.label) as labels,
        bool_and(not x.correct and x.label is not null) as are_against
    from _store.strong_verdicts(of_dataset) as x
    anti join _views.annotations as a on x.dataset = a.dataset and x.pair_id = a.pair_id
    group by x.dataset, x.pair_id, x.position
)

select
    *,
    are_against and _store.all_agree(labels)
    and coalesce(round(mean_confidence, 9) >= coalesce(min_confidence::double, 0.9), true)
        as is_doubted
from votes
where systems >= coalesce(min_systems::int, 2)
