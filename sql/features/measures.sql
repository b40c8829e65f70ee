-- One row is a pair's lengths in words, and the share of its hypothesis's words that the text has.
with words as (
    select * from temp.pair_words
    where universal_pos != 'PUNCT'
),

novel as (
    select
        h.pair_key,
        count(*) as n
    from words as h
    anti join words as t on h.pair_key = t.pair_key and h.lemma = t.lemma and t.side = 'text'
    anti join words as u on h.pair_key = u.pair_key and h.form = u.form and u.side = 'text'
    where h.side = 'hypothesis'
    group by h.pair_key
),

lengths as (
    select
        pair_key,
        count(*) filter (side = 'text') as text_length,
        count(*) filter (side = 'hypothesis') as hypothesis_length
    from words
    group by pair_key
)

select
    p.pair_key,
    coalesce(l.text_length, 0) as text_length,
    coalesce(l.hypothesis_length, 0) as hypothesis_length,
    coalesce((l.hypothesis_length - coalesce(novel.n, 0)) / greatest(l.hypothesis_length, 1), 0)
        as overlap
from temp.batch_pairs as p
left join lengths as l on p.pair_key = l.pair_key
left join novel on p.pair_key = novel.pair_key
order by p.pair_key
