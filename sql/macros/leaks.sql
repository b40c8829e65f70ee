-- One row is a pair that shares a sentence with another dataset, on either side, with the first
-- pair there that shares the most. A null argument stands for every dataset but rewrites.
-- noqa: disable=LT02,RF02,RF03
create or replace macro _store.leaks(of_dataset, others) as table
with worded as (
    select
        dataset,
        pair_id,
        position,
        _store.wording(text) as one,
        _store.wording(hypothesis) as another
    from _views.pairs
    where
        _store.is_chosen(of_dataset, dataset)
        or coalesce(list_contains(others::varchar[], dataset), _store.is_chosen(null, dataset))
),

parts as (
    select
        dataset,
        pair_id,
        position,
        unnest(['text', 'hypothesis', 'pair']) as part,
        unnest([one, another, least(one, another) || chr(10) || greatest(one, another)]) as content
    from worded
),

firsts as (
    select
        dataset,
        content,
        arg_min(pair_id, position) as pair_id
    from parts
    where coalesce(list_contains(others::varchar[], dataset), _store.is_chosen(null, dataset))
    group by dataset, content
)

select
    a.dataset,
    a.pair_id,
    a.position,
    b.dataset as other,
    arg_min(b.pair_id, list_position(['pair', 'text', 'hypothesis'], a.part)) as other_pair_id,
    bool_or(a.part = 'pair') as same_pair,
    bool_or(a.part = 'text') as same_text,
    bool_or(a.part = 'hypothesis') as same_hypothesis
from parts as a
inner join firsts as b on a.content = b.content and a.dataset != b.dataset
where _store.is_chosen(of_dataset, a.dataset)
group by a.dataset, a.pair_id, a.position, b.dataset
