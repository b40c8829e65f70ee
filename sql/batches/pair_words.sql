-- One row is a word on one side of a pair in the batch, with what the parser said of it.
with sides as (
    select
        pair_key,
        unnest(['text', 'hypothesis']) as side,
        unnest([text_parse, hypothesis_parse]) as parse_id
    from temp.batch_pairs
)

select
    s.pair_key,
    s.side,
    s.parse_id,
    w.token,
    t.sentence,
    lower(t.form) as form,
    w.lemma,
    w.pos,
    t.pos as universal_pos,
    w.tag,
    w.dep,
    w.head,
    t.entity,
    w.is_content,
    w.is_passive
from sides as s
inner join _store.words as w on s.parse_id = w.parse_id
inner join _store.tokens as t on w.parse_id = t.parse_id and w.token = t.token
