-- One row is a feature of word order, and of how the supporting words lie in the text.
with tokens as (
    select
        pair_key,
        side,
        lemma || ' ' || lead(lemma) over (partition by pair_key, side order by token) as bigram
    from _store.pair_words
    where is_content
),

bigrams as (
    select
        pair_key,
        bigram,
        bool_or(side = 'text') as in_text
    from tokens
    where bigram is not null
    group by all
    having bool_or(side = 'hypothesis')
),

sides as (
    select
        pair_key,
        string_agg(form, ' ' order by token) filter (side = 'text' and is_content) as text,
        string_agg(form, ' ' order by token) filter (side = 'hypothesis' and is_content)
            as hypothesis,
        count(*) filter (side = 'hypothesis' and tag in ('VBD', 'VBZ', 'VBP', 'MD'))
            as finite_verbs,
        count(*) filter (side = 'hypothesis' and dep = 'cop') as copulas
    from _store.pair_words
    group by pair_key
),

used as (
    select distinct
        s.pair_key,
        s.t.node
    from _store.run_supports as s
    where s.support >= 0.7
),

text_nodes as (
    select
        n.pair_key,
        n.sentence,
        n.class,
        n.phrase,
        n.node,
        row_number() over (partition by n.pair_key order by n.node) as place,
        used.pair_key is not null as is_used
    from _store.pair_nodes as n
    left join used on n.pair_key = used.pair_key and n.node = used.node
    where not n.in_hypothesis
),

spread as (
    select
        pair_key,
        count(*) as size,
        count(*) filter (is_used) as used,
        coalesce(max(place) filter (is_used) - min(place) filter (is_used) + 1, 0) as span,
        coalesce(min(place) filter (is_used), 1) as first_place,
        count(distinct sentence) filter (is_used) as sentences
    from text_nodes
    group by pair_key
),

-- Each two supported words that follow one another in the hypothesis.
steps as (
    select
        s.pair_key,
        s.t.node < lag(s.t.node) over (partition by s.pair_key order by s.h.node) as goes_back
    from _store.run_supports as s
    where s.support >= 0.7
)

select
    pair_key,
    'shared_word_pairs' as feature,
    2 * avg(in_text::int) as value
from bigrams
group by pair_key
union all
select
    pair_key,
    'reordered' as feature,
    2 * coalesce(avg(goes_back::int), 0) as value
from steps
group by pair_key
union all
select
    pair_key,
    unnest(
        [
            'text_size',
            'text_used',
            'whole_text_used',
            'scattered_words',
            'scattered_sentences',
            'late_in_text'
        ]
    )
        as feature,
    unnest([
        ln(greatest(size, 8) / 15),
        2 * used / size,
        (used = size)::int,
        ln(1 + span - used),
        least(greatest(sentences - 1, 0), 2),
        ln(first_place) / 2
    ]) as value
from spread
union all
select
    pair_key,
    unnest(['verbless_hypothesis', 'hypothesis_is_a_class', 'shared_spelling']) as feature,
    unnest([
        (finite_verbs = 0)::int, least(copulas, 1),
        coalesce(
            4
            * list_avg(
                [contains(text, hypothesis[i:i + 3])::int for i in range(1, length(hypothesis) - 2)]
            )
            - 3,
            0
        )
    ]) as value
from sides
union all
select
    s.pair_key,
    'adds_to_text' as feature,
    1 as value
from _store.run_supports as s
semi join spread on s.pair_key = spread.pair_key and spread.used = spread.size
where s.support < 0.7 and s.mass >= 3
group by s.pair_key
