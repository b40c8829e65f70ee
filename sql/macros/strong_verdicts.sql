-- One row is a verdict that may speak against a gold label. Its run is a current one of a model or
-- of the user's, is right on three pairs in four, and makes at most half the errors of always
-- giving the commonest label. Weaker systems agree on their own mistakes.
-- noqa: disable=AM04,LT02,RF02,RF03
create or replace macro _store.strong_verdicts(of_dataset) as table
with verdicts as (
    select
        x.*,
        1 - avg(x.correct::int) over (partition by x.system, x.dataset) as error_rate,
        count(*) over (partition by x.system, x.dataset, _store.counted_as(x.gold, r.classes))
        / count(*) over (partition by x.system, x.dataset) as share_of_gold
    from _views.predictions as x
    inner join _views.runs as r on x.system = r.system and x.dataset = r.dataset
    where
        r.kind in ('imported', 'function', 'neural') and not r.outdated and not x.in_training
        and x.gold is not null and _store.is_chosen(of_dataset, x.dataset)
)

select * from verdicts
qualify error_rate <= least(0.25, (1 - max(share_of_gold) over (partition by system, dataset)) / 2)
