-- One row is a feature of how much of the hypothesis the text supports, and by what sort of word.
with totals as (
    select
        pair_key,
        1 - sum(mass * support) / sum(mass) as lacking,
        sum(mass * (1 - support)) / 10 as lacking_mass,
        count(*) filter (support = 0) as strangers,
        string_agg(lemma, ', ' order by token) filter (support < 1) as lacking_words,
        string_agg(lemma, ', ' order by token) filter (support = 0) as strange_words
    from temp.word_supports
    group by pair_key
),

nodes as (
    select
        s.pair_key,
        s.h.node,
        s.support,
        if(s.h.class = 'place' and not _store.is_supported(s.support), 'unsupported_place', null)
            as gap,
        case s.how
            when 'resnik' then 'by_rival_kind'
            when 'pos' then 'by_rival_word'
            when 'hypernym' then 'by_broader_word'
            when 'entity-type' then 'by_broader_word'
            when 'implied' then 'by_broader_word'
            when 'hyponym' then 'by_narrower_word'
            when 'overlap' then 'by_partial_name'
        end as stand_in,
        s.h.phrase,
        s.t.phrase as text_phrase
    from temp.supported_nodes as s
    where s.mass >= 3
)

select
    pair_key,
    unnest([
        'unsupported_share',
        'unsupported_over_a_quarter',
        'unsupported_information',
        'unrelated_words'
    ]) as feature,
    unnest([
        3 * lacking, 4 * greatest(lacking - 0.25, 0), ln(1 + lacking_mass), least(strangers, 3)
    ]) as value,
    unnest([lacking_words, lacking_words, lacking_words, strange_words]) as words
from totals
union all
select
    pair_key,
    'unsupported_' || kind as feature,
    least(sum(1 - support), 2) as value,
    string_agg(lemma, ', ' order by token) as words
from temp.word_supports
where support < 1
group by pair_key, kind
union all
select
    pair_key,
    gap as feature,
    least(sum(1 - support), 2) as value,
    string_agg(phrase, ', ' order by node) as words
from nodes
where gap is not null
group by pair_key, gap
union all
select
    pair_key,
    stand_in as feature,
    least(count(*), 2) as value,
    string_agg(phrase || ' for ' || text_phrase, ', ' order by node) as words
from nodes
where stand_in is not null
group by pair_key, stand_in
union all
-- Two names that each have a word that the other lacks: "Bank of Canada", "Bank of Scotland".
select
    s.pair_key,
    'different_name' as feature,
    1 as value,
    min(s.h.phrase || ' against ' || s.t.phrase) as words
from temp.supported_nodes as s
semi join temp.word_supports as w
    on
        s.pair_key = w.pair_key and list_contains(s.h.parts, w.lemma)
        and w.kind = 'name' and w.support < 0.5
where s.how = 'overlap' and not list_has_all(s.h.parts, s.t.parts)
group by s.pair_key
