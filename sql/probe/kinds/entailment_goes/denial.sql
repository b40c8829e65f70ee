-- The text is put under "denied that".
-- One row is a candidate.
select
    t.pair_key,
    [_store.splice('text', 0, t.opening_end, w.entry || ' denied that ' || t.opening, null)]
        as splices
from temp.asserted_texts as t
cross join temp.rewriting_words as w
where w.list = 'denier'
