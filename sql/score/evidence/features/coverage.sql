-- One row is a feature of how much of the hypothesis the text supports, word by word.
with nodes as (
    select
        s.*,
        s.h.phrase,
        case
            when s.mass < 3 then null
            when s.h.class in ('person', 'organisation', 'name') then 'name'
            when s.h.class in ('adjective', 'adverb') then 'modifier'
            when s.h.class != 'other' then s.h.class
        end as kind
    from _store.run_supports as s
),

totals as (
    select
        pair_key,
        1 - sum(mass * support) / sum(mass) as lacking,
        sum(mass * (1 - support)) / 10 as lacking_mass,
        count(*) filter (support < 0.7 and mass >= 3) as gaps,
        count(*) as size,
        string_agg(phrase, ', ' order by h.node) filter (support < 0.7) as words
    from nodes
    group by pair_key
)

select
    pair_key,
    unnest([
        'unsupported_share',
        'unsupported_over_a_quarter',
        'unsupported_information',
        'any_unsupported',
        'hypothesis_size'
    ]) as feature,
    unnest([
        4 * least(lacking, 0.25),
        4 * greatest(lacking - 0.25, 0),
        ln(1 + lacking_mass),
        least(gaps, 1),
        ln(size / 5)
    ]) as value,
    unnest([words, words, words, words, null]) as words
from totals
union all
select
    pair_key,
    'unsupported_' || kind as feature,
    least(sum(1 - support), 2) as value,
    string_agg(phrase, ', ' order by h.node) as words
from nodes
where support < 1 and kind is not null
group by pair_key, kind
union all
select
    pair_key,
    'by_' || case
        when how in ('resnik', 'pos') then 'rival_' || if(how = 'pos', 'word', 'kind')
        when how in ('lsa', 'embedding', 'verbocean', 'gloss') then 'association'
        when how in ('hypernym', 'entity-type', 'implied') then 'broader_word'
        when how = 'hyponym' then 'narrower_word'
        when how = 'overlap' then 'partial_name'
        else 'paraphrase'
    end as feature,
    least(count(*), 2) as value,
    string_agg(phrase || ' for ' || t.phrase, ', ' order by h.node) as words
from nodes
where
    how not in ('exact', 'part', 'repeated', 'restriction', 'none', 'number', 'antonym')
    and kind is not null
group by pair_key, feature
