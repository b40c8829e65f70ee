-- An adjective is dropped from the hypothesis, where that says less.
-- One row is a candidate. Only the first goes: a light brown dog is no light dog.
select
    w.pair_key,
    [_store.splice(w.side, w.start_offset, w.end_offset, '', null)] as splices
from temp.existentials as noun
inner join temp.parent_words as w
    on noun.pair_key = w.pair_key and noun.side = w.side and noun.token = w.head
-- An abstract noun often needs its adjective: a lively trade is not "a trade".
semi join temp.noun_senses as n on noun.lemma = n.lemma and n.is_concrete
cross join temp.parent_lists as l
where
    w.dep = 'amod' and w.tag = 'JJ' and w.dependents = [] and w.is_free and w.polarity = 'up'
    and w.next_tag in ('JJ', 'NN', 'NNS') and w.token = noun.subtree[2] and noun.next_word != 'of'
    and not list_has_any(noun.dependents, ['compound', 'nmod']) and noun.is_free
    and not list_contains(l.empty_nouns, noun.lemma) and not list_contains(l.amounts, noun.lemma)
    and not list_contains(l.not_plain, w.lemma)
