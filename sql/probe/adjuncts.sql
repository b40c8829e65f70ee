-- One row is a phrase of time or place that ends a plain statement of one clause, and that its verb
-- can do without.
with places as (
    select n.lemma
    from temp.noun_senses as n
    inner join _store.ancestors as a on n.synset_id = a.synset_id
    inner join _store.synsets as y on a.ancestor_id = y.synset_id
    where
        y.name in (
            select w.entry from temp.rewriting_words as w
            where w.list = 'setting'
        )
)

select
    s.*,  -- noqa: AM04
    preposition  -- noqa: RF02
from temp.statements as s
inner join temp.parent_words as preposition
    on
        s.pair_key = preposition.pair_key and s.side = preposition.side
        and s.verb.token = preposition.head and s.words_end = preposition.phrase_end
inner join temp.parent_words as noun
    on s.pair_key = noun.pair_key and s.side = noun.side and preposition.token = noun.head
cross join temp.parent_lists as l
where
    s.verbs = 1 and s.verb.pos = 'VERB' and preposition.dep = 'prep' and noun.dep = 'pobj'
    and not (s.has_negation or s.has_quantifier or s.has_hedge or s.has_comparison)
    and preposition.is_unbroken and preposition.last_word not in (',', 'and')
    and preposition.dependents = ['pobj'] and not contains(preposition.phrase, ',')
    and not list_has_any(noun.dependents, ['prep', 'conj', 'poss'])
    and not list_contains(l.placing_verbs, s.verb.lemma)
    and (list_has_any(s.verb.dependents, ['dobj', 'auxpass']) or s.verb.tag = 'VBG')
    and case
        when noun.entity = 'DATE' then preposition.word in ('in', 'on', 'during')
        when noun.entity = 'GPE' then preposition.word = 'in' and 'auxpass' in s.verb.dependents
        else
            preposition.word in ('in', 'on', 'at', 'near') and noun.determiner != ''
            and noun.lemma in (select places.lemma from places)
    end
