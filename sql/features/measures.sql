-- One row is a pair's lengths in words, and the share of its hypothesis's words that the text has.
with words as materialized (
    select * from _store.pair_words
    where universal_pos != 'PUNCT'
),

lemmas as (
    select distinct
        pair_key,
        lemma
    from words
    where side = 'text'
),

forms as (
    select distinct
        pair_key,
        form
    from words
    where side = 'text'
)

select
    p.pair_key,
    count(*) filter (w.side = 'text') as text_length,
    count(*) filter (w.side = 'hypothesis') as hypothesis_length,
    count(coalesce(lemmas.lemma, forms.form)) filter (w.side = 'hypothesis')
    / greatest(hypothesis_length, 1) as overlap
from _store.batch_pairs as p
left join words as w on p.pair_key = w.pair_key
left join lemmas on w.pair_key = lemmas.pair_key and w.lemma = lemmas.lemma
left join forms on w.pair_key = forms.pair_key and w.form = forms.form
group by p.pair_key
order by p.pair_key
