-- One row is a common noun of a hypothesis that heads its phrase, and that another could replace:
-- it is in no compound and has no complement. It `is_counted` after "a", or as a plural.
select
    w.*,  -- noqa: AM04
    n.synset_id,
    n.category,
    n.is_concrete,
    n.is_clear,
    w.tag = 'NNS' or w.determiner in ('a', 'an') as is_counted
from temp.parent_words as w
inner join temp.noun_senses as n on w.lemma = n.lemma
cross join temp.parent_lists as l
where
    w.side = 'hypothesis' and w.tag in ('NN', 'NNS') and w.is_free
    and w.dep in ('nsubj', 'nsubjpass', 'dobj', 'pobj', 'attr')
    and not list_has_any(w.dependents, ['compound', 'nmod', 'poss', 'appos', 'conj'])
    and w.next_word not in ('of', 'to', 'that', 'for') and w.next_tag not like 'NN%'
    and w.last_word != 'of' and not list_contains(l.empty_nouns, w.lemma)
    -- A noun whose plural is its lemma, such as "glasses" or "sheep", may not be what it seems.
    and (w.tag = 'NN') = (w.word = w.lemma)
