-- One row is a pair whose text has every word of the hypothesis, by lemma or as written.
with lacking as (
    select p.pair_key
    from _store.all_pairs as p
    inner join _store.tokens as h on p.hypothesis_parse = h.parse_id
    anti join _store.tokens as t on p.text_parse = t.parse_id and h.lemma = t.lemma
    anti join _store.tokens as u on p.text_parse = u.parse_id and lower(h.form) = lower(u.form)
    where h.pos != 'PUNCT'
)

select
    p.dataset,
    p.pair_id
from _store.all_pairs as p
anti join lacking on p.pair_key = lacking.pair_key
