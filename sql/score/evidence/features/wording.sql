-- One row is a feature of the sides' lengths, and of how the supporting words lie in the text.
with supports as (
    select
        s.pair_key,
        s.h.node,
        s.h.phrase,
        s.t.node as text_node,
        s.support,
        s.mass
    from temp.supported_nodes as s
),

texts as (
    select
        n.pair_key,
        count(distinct n.node) as size,
        count(distinct s.text_node) as used,
        count(distinct n.sentence) filter (s.text_node is not null) as sentences
    from temp.pair_nodes as n
    left join supports as s
        on n.pair_key = s.pair_key and n.node = s.text_node and _store.is_supported(s.support)
    where not n.in_hypothesis
    group by n.pair_key
)

select
    pair_key,
    unnest(['text_size', 'long_text', 'text_used', 'scattered_sentences']) as feature,
    -- Beyond a long sentence, more text is no more reason to believe.
    unnest([
        ln(least(greatest(size, 8), 20) / 15),
        log2(least(greatest(size, 15), 30) / 15),
        2 * used / size,
        least(greatest(sentences - 1, 0), 2)
    ]) as value,
    null as words
from texts
union all
-- A long text has most words by chance, so one that it lacks tells more.
select
    w.pair_key,
    'unsupported_by_long_text' as feature,
    ln(1 + sum(w.mass * (1 - w.support)) / 10) * ln(least(any_value(texts.size), 80) / 25) as value,
    string_agg(w.lemma, ', ' order by w.token) as words
from temp.word_supports as w
inner join texts on w.pair_key = texts.pair_key
where texts.size > 25 and w.support < 1
group by w.pair_key
union all
-- A short text leaves little room for a paraphrase.
select
    w.pair_key,
    'unsupported_by_short_text' as feature,
    least(sum(1 - w.support), 1) * least(1, (14 - any_value(texts.size)) / 6) as value,
    string_agg(w.lemma, ', ' order by w.token) as words
from temp.word_supports as w
inner join texts on w.pair_key = texts.pair_key
where texts.size < 14 and not _store.is_supported(w.support)
group by w.pair_key
union all
select
    p.pair_key,
    'hypothesis_size' as feature,
    ln(least(greatest(count(*), 4), 32) / 8) as value,
    null as words
from temp.batch_pairs as p
inner join _store.words as w on p.hypothesis_parse = w.parse_id
group by p.pair_key
union all
select
    s.pair_key,
    'adds_to_text' as feature,
    1 as value,
    string_agg(s.phrase, ', ' order by s.node) as words
from supports as s
semi join texts on s.pair_key = texts.pair_key and texts.used = texts.size
anti join temp.downward_words as d
    on s.pair_key = d.pair_key and s.node = d.token and d.side = 'hypothesis'
where not _store.is_supported(s.support) and s.mass >= 3
group by s.pair_key
union all
select
    p.pair_key,
    'empty_hypothesis' as feature,
    1 as value,
    null as words
from temp.batch_pairs as p
anti join supports as s
    on p.pair_key = s.pair_key and (_store.is_supported(s.support) or s.mass >= 3)
