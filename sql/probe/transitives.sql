-- One row is a plain statement whose active verb stands between two full noun phrases, with
-- nothing in it whose scope would change if they moved.
with objects as (
    select o.*
    from temp.parent_words as o
    where
        o.dep = 'dobj' and o.tag like 'NN%' and o.is_unbroken
        and coalesce(o.entity, '') not in ('DATE', 'TIME', 'MONEY', 'PERCENT', 'QUANTITY')
        and not list_has_any(o.dependents, ['acl', 'relcl', 'appos', 'advmod', 'punct', 'conj'])
        -- A bare singular is often part of the verb, as in "take place".
        and (o.tag != 'NN' or o.determiner != '') and (o.tag != 'NNS' or o.word != o.lemma)
        -- The parser often hangs the verb's prepositions on its object.
        and len(list_filter(o.dependents, lambda each: each = 'prep')) = (o.next_word = 'of')::int
        and not regexp_matches(o.phrase, ' (in|on|at|to|for|with|from|by|into|as) |,')
)

select
    s.*,  -- noqa: AM04
    object,  -- noqa: RF02
    s.subject.tag in ('NNS', 'NNPS') or 'conj' in s.subject.dependents as is_subject_plural,
    object.tag in ('NNS', 'NNPS') as is_object_plural
from temp.statements as s
inner join objects as object
    on s.pair_key = object.pair_key and s.side = object.side and s.verb.token = object.head
cross join temp.parent_lists as l
where
    not (s.has_negation or s.has_quantifier or s.has_hedge or s.has_pronoun or s.has_comparison)
    and s.verbs = 1 and s.subject.dep = 'nsubj' and s.subject.tag like 'NN%'
    and not contains(s.subject.phrase, ',') and not ends_with(s.subject.phrase, '.')
    -- The parser takes a capitalised "Rebels" for a name, and the name of a firm for a plural.
    and not (s.subject.token = 1 and s.subject.pos = 'PROPN' and s.subject.entity is null)
    and not (object.tag = 'NNPS' and object.determiner = '')
    and s.finite.token = s.subject.subtree[-1] + 1
    and s.verb.token = s.finite.token + s.auxiliaries and object.subtree[1] = s.verb.token + 1
    and s.verb.is_free and not list_contains(l.no_passive, s.verb.lemma)
    and not list_contains(l.empty_nouns, object.lemma)
    and list_has_all(['nsubj', 'aux', 'dobj', 'prep', 'punct'], s.verb.dependents)
