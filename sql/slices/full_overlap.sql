-- One row is a pair whose text has every content word of the hypothesis, by lemma or as written.
with content as (
    select
        t.parse_id,
        t.lemma,
        lower(t.form) as form
    from _store.words as w
    inner join _store.tokens as t on w.parse_id = t.parse_id and w.token = t.token
    where w.is_content
),

lacking as (
    select p.pair_key
    from _store.all_pairs as p
    inner join content as h on p.hypothesis_parse = h.parse_id
    anti join _store.tokens as t on p.text_parse = t.parse_id and h.lemma = t.lemma
    anti join _store.tokens as u on p.text_parse = u.parse_id and h.form = lower(u.form)
)

select
    p.dataset,
    p.pair_id
from _store.all_pairs as p
anti join lacking on p.pair_key = lacking.pair_key
