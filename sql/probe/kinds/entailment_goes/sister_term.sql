-- A noun that both sides have gives way to another of its class in the hypothesis.
-- One row is a candidate. People are left out, since one can be a teacher and a pilot at once.
select
    w.pair_key,
    [_store.splice(w.side, w.start_offset, w.end_offset, sister.lemma, w.tag)] as splices
from temp.plain_nouns as w
inner join temp.classed_nouns as own on w.lemma = own.lemma
inner join temp.classed_nouns as sister on own.class = sister.class
inner join temp.parent_sides as h on w.pair_key = h.pair_key and w.side = h.side
inner join temp.parent_sides as t on w.pair_key = t.pair_key and w.side != t.side
where
    w.is_shared and own.is_clear and own.class != 'person' and sister.is_offered
    and (w.is_counted or w.determiner = 'the') and not (h.has_negation or h.has_hedge)
    and own.synset_id not in sister.lineage and sister.synset_id not in own.lineage
    and sister.lemma not in t.lemmas and sister.lemma not in h.lemmas
