-- One row is a word of the hypotheses with a gold label, and the pairs that have both.
-- noqa: disable=LT02,RF02,RF03
create or replace macro _store.cues(of_dataset) as table
with words as (
    select
        dataset,
        pair_id,
        lemma,
        min(lower(form)) as form
    from _views.tokens
    where
        side = 'hypothesis' and pos not in ('PUNCT', 'SPACE')
        and _store.is_chosen(of_dataset, dataset)
    group by dataset, pair_id, lemma
),

priors as (
    select
        dataset,
        gold,
        count(*) as all_with_label,
        sum(count(*)) over (partition by dataset)::bigint as labelled
    from _views.pairs
    where gold is not null
    group by dataset, gold
),

counts as (
    select
        w.dataset,
        w.lemma,
        p.gold,
        count(*) as with_label,
        sum(count(*)) over (partition by w.dataset, w.lemma)::bigint as pairs,
        list_sort(list(distinct w.form)) as forms,
        list({ 'position': p.position, 'pair_id': p.pair_id }) as members
    from words as w
    inner join _views.pairs as p on w.dataset = p.dataset and w.pair_id = p.pair_id
    where p.gold is not null
    group by w.dataset, w.lemma, p.gold
)

select
    c.*,
    b.all_with_label,
    b.labelled,
    c.with_label / c.pairs as share,
    b.all_with_label / b.labelled as base_rate
from counts as c
inner join priors as b on c.dataset = b.dataset and c.gold = b.gold
