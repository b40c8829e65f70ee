-- An adjective that both sides have gives way to its opposite in the hypothesis.
-- One row is a candidate. An opposite with a single sense is mostly a rare word.
with adjectives as (
    select w.*
    from temp.parent_words as w
    inner join temp.parent_sides as h on w.pair_key = h.pair_key and w.side = h.side
    inner join temp.parent_words as head
        on w.pair_key = head.pair_key and w.side = head.side and w.head = head.token
    left join temp.noun_senses as n on head.lemma = n.lemma
    cross join temp.parent_lists as l
    where
        w.side = 'hypothesis' and w.tag = 'JJ' and w.is_free
        and ((w.dep = 'amod' and n.is_concrete) or (w.dep = 'acomp' and head.lemma = 'be'))
        and (
            w.lemma not in ('old', 'young')
            or (n.category in ('person', 'animal') and not list_contains(l.aged_nouns, n.lemma))
        )
        -- Neither "light brown" nor "nice that it rained" has an opposite.
        and w.next_tag != 'JJ' and not list_has_any(head.dependents, ['ccomp', 'xcomp'])
        and w.is_shared and not (h.has_negation or h.has_hedge or h.has_comparison)
        and list_has_all(['advmod'], w.dependents) and w.next_word not in ('and', 'to', 'for', 'of')
        and not list_contains(l.not_plain, w.lemma) and not list_contains(l.quantifying, w.lemma)
),

opposites as (
    select
        a.lemma,
        a.antonym
    from _store.antonyms as a
    semi join adjectives on a.lemma = adjectives.lemma
    inner join _store.senses as s on a.antonym = s.lemma and a.pos = s.pos
    where
        a.pos = 'a' and a.is_direct and a.rank = 1 and s.rank = 2
        -- "Alive" and "asleep" cannot stand before a noun.
        and regexp_full_match(a.antonym, '[a-z]+') and not regexp_matches(a.antonym, '^(a|non)')
)

select
    w.pair_key,
    [_store.splice(w.side, w.start_offset, w.end_offset, o.antonym, null)] as splices
from adjectives as w
inner join opposites as o on w.lemma = o.lemma
inner join temp.parents as p on w.pair_key = p.pair_key
where not regexp_matches(lower(p.text || ' ' || p.hypothesis), '\b' || o.antonym)
