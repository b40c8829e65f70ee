-- One row is a noun of a hypothesis that only says that there is such a thing, so that whatever is
-- true of it is true of something broader. A subject in the simple present may speak of a kind.
select w.*  -- noqa: AM04
from temp.parent_words as w
inner join temp.statements as s on w.pair_key = s.pair_key and w.side = s.side
where
    w.side = 'hypothesis' and w.tag in ('NN', 'NNS') and w.polarity = 'up'
    and not (s.has_negation or s.has_hedge or s.has_comparison or s.has_quantifier)
    and (w.determiner in ('a', 'an') or (w.determiner = '' and 'nummod' in w.dependents))
    -- What a copula links to a subject would be left saying nothing: "it was an event".
    and w.dep in ('nsubj', 'nsubjpass', 'dobj', 'pobj', 'attr')
    and (w.dep != 'attr' or s.subject.dep = 'expl')
    and 'even' not in s.words
    and (w.token > s.verb.token or s.verb.tag in ('VBG', 'VBD') or s.finite.tag = 'VBD')
    and not list_has_any(s.verb.dependents, ['xcomp', 'ccomp', 'advcl', 'acomp'])
