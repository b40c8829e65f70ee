-- One row is a wanted word that the text lacks, with a text word that might stand for it: one near
-- the focus or, for a name, any.
select
    h.pair_key,
    h.token,
    h.kind,
    h.lemma,
    h.pos,
    h.stem,
    h.letters,
    t.lemma as text_lemma,
    t.pos as text_pos,
    t.stem as text_stem,
    t.letters as text_letters
from temp.wanted_words as h
inner join temp.content_words as t on h.pair_key = t.pair_key and t.side = 'text'
where
    not h.is_shared and h.kind != 'number' and h.how != 'antonym'
    and (h.kind = 'name' or coalesce(abs(t.sentence - h.focus), 0) <= 1)
