-- An adjective is added under negation in the hypothesis, where that says less.
-- One row is a candidate.
select
    w.pair_key,
    [_store.splice(w.side, w.start_offset, w.start_offset, a.entry || ' ', null)] as splices
from temp.negated_nouns as w
inner join temp.rewriting_words as a on 'adjective_' || w.category = a.list
