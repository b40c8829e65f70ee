-- One row is a hypothesis node with how well the text supports it, from 0 to 1: by its alignment,
-- or by the best other offer. Its mass is how much it says.
with offers as (
    select
        pair_key,
        node,
        text_node,
        how,
        support
    from temp.rescues
    union all
    select
        pair_key,
        node,
        text_node,
        'alternative' as how,
        1 as support
    from temp.alternatives
    union all
    select
        pair_key,
        node,
        text_node,
        'converted' as how,
        1 as support
    from temp.conversions
    union all
    select
        pair_key,
        node,
        text_node,
        'converse' as how,
        _store.least_support() as support
    from temp.converses
),

best as (
    select
        pair_key,
        node,
        max(support) as support,
        min((-support, text_node, how))[2] as text_node,
        min((-support, text_node, how))[3] as how
    from offers
    group by pair_key, node
),

-- The words of "about 100" or "at least 100" that the number's bound stands for.
bounding as (
    select distinct
        a.pair_key,
        unnest(string_split(l.lemma, '_')) as lemma
    from temp.aligned_supports as a
    inner join temp.batch_lists as l on 'bound_' || a.h.bound = l.list
),

-- Cut down first, so that DuckDB does not hash all of it.
frequencies as (
    select f.* from _store.frequencies as f
    semi join temp.pair_nodes as n on f.stem = n.stem
)

select
    a.pair_key,
    a.h.node,
    if(b.support > a.support, b.text_node, a.text_node) as text_node,
    if(b.support > a.support, b.how, a.relation) as how,
    greatest(a.support, b.support) as support,
    -- Rare words count more, and words that say little of their own count less.
    coalesce(f.idf, 11) * if(
        a.h.class = 'other' or coalesce(light.lemma, bounding.lemma) is not null, 0.25, 1
    ) as mass
from temp.aligned_supports as a
left join best as b on a.pair_key = b.pair_key and a.h.node = b.node
left join frequencies as f on a.h.stem = f.stem
left join temp.batch_lists as light on a.h.lemma = light.lemma and light.list = 'light'
left join bounding on a.pair_key = bounding.pair_key and a.h.lemma = bounding.lemma
