-- The hypothesis words that give the gold label away without the text.
-- Parameters: dataset, min_pairs (5), top (20).
with words as (
    select distinct
        dataset,
        pair_id,
        lemma
    from tokens
    where
        side = 'hypothesis' and pos not in ('PUNCT', 'SPACE')
        and dataset = coalesce(getvariable('dataset'), dataset)
),

priors as (
    select
        dataset,
        gold,
        count(*) / sum(count(*)) over (partition by dataset) as base_rate
    from pairs
    where gold is not null
    group by dataset, gold
),

counts as (
    select
        w.dataset,
        w.lemma,
        p.gold,
        count(*) as with_label,
        sum(count(*)) over (partition by w.dataset, w.lemma)::bigint as pairs
    from words as w
    inner join pairs as p on w.dataset = p.dataset and w.pair_id = p.pair_id
    where p.gold is not null
    group by w.dataset, w.lemma, p.gold
)

select
    c.dataset,
    c.lemma,
    c.gold,
    c.pairs,
    c.with_label / c.pairs as share,
    b.base_rate,
    (share - b.base_rate) / sqrt(b.base_rate * (1 - b.base_rate) / c.pairs) as z
from counts as c
inner join priors as b on c.dataset = b.dataset and c.gold = b.gold
where c.pairs >= coalesce(getvariable('min_pairs')::int, 5) and share > b.base_rate
order by z desc, c.dataset asc, c.lemma asc, c.gold asc
limit coalesce(getvariable('top')::int, 20)
