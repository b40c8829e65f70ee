-- A noun under negation in the hypothesis gives way to a narrower one.
-- One row is a candidate: an everyday word, or a compound of the noun that WordNet puts under it.
with narrower as (
    select
        n.lemma,
        c.lemma as replacement
    from temp.negated_nouns as n
    inner join temp.classed_nouns as c on list_contains(c.lineage, n.synset_id)
    where c.is_offered and c.synset_id != n.synset_id
    union
    select
        n.lemma,
        replace(s.lemma, '_', ' ') as replacement
    from temp.negated_nouns as n
    inner join _store.pointers as p on n.synset_id = p.target_id
    inner join _store.senses as s on p.synset_id = s.synset_id
    where
        p.relation = 'hypernym' and n.category in ('artifact', 'food', 'animal')
        and regexp_full_match(s.lemma, '[a-z]+_' || n.lemma)
)

select
    w.pair_key,
    [_store.splice(w.side, w.start_offset, w.end_offset, n.replacement, w.tag)] as splices
from temp.negated_nouns as w
inner join narrower as n on w.lemma = n.lemma
where w.is_clear
