-- The hypothesis is negated.
-- One row is a candidate. "A man is not sitting" could be true of another man, so an indefinite
-- subject needs a text that speaks of one subject only.
select
    h.pair_key,
    [
        if(
            h.auxiliaries > 0 or h.verb.lemma = 'be',
            _store.splice(h.side, h.finite.end_offset, h.finite.end_offset, ' not', null),
            _store.splice(
                h.side, h.verb.start_offset, h.verb.end_offset,
                case h.verb.tag when 'VBD' then 'did' when 'VBZ' then 'does' else 'do' end
                || ' not ' || h.verb.lemma,
                null
            )
        )
    ] as splices
from temp.statements as h
inner join temp.parent_sides as t on h.pair_key = t.pair_key
where
    h.side = 'hypothesis' and t.side = 'text' and h.subject.dep != 'expl'
    and not (h.has_negation or h.has_quantifier or h.has_hedge)
    and not list_has_any(h.verb.dependents, ['advmod', 'advcl', 'ccomp'])
    and not list_has_any(h.lemmas, ['someone', 'something', 'somebody', 'also', 'both'])
    and h.finite.token = h.subject.subtree[-1] + 1 and h.finite.form = h.finite.word
    and (
        h.subject.determiner in ('the', 'this', 'these') or h.subject.pos in ('PROPN', 'PRON')
        or 'poss' in h.subject.dependents
        or (t.subjects <= 1 and t.verbs <= 1 and not t.has_negation)
    )
