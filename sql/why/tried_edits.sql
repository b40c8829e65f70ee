-- One row is a verdict that $system has given on one of these pairs, edited or as it is.
-- Parameters: $system, $pair_keys.
select
    w.pair_key,
    w.side,
    w.edit,
    w.tokens,
    w.head,
    w.words,
    w.replacement,
    w.label,
    w.support,
    t.text,
    h.text as hypothesis
from _store.what_ifs as w
inner join _store.texts as t on w.text_id = t.text_id
inner join _store.texts as h on w.hypothesis_id = h.text_id
where w.system = $system and w.pair_key in (select unnest($pair_keys::int[]))
