-- A word of the hypothesis gives way to a synonym.
-- One row is a candidate. WordNet's synonyms hold in one sense only, so these come from a list.
with synonyms as (
    select
        upper(list[9:]) as pos,
        split_part(entry, '/', 1) as lemma,
        split_part(entry, '/', 2) as synonym
    from temp.rewriting_words
    where starts_with(list, 'synonym_')
)

select
    w.pair_key,
    [_store.splice(w.side, w.start_offset, w.end_offset, s.synonym, w.tag)] as splices
from temp.parent_words as w
inner join synonyms as s on w.lemma = s.lemma and w.pos = s.pos
inner join temp.parent_sides as h on w.pair_key = h.pair_key and w.side = h.side
where
    w.side = 'hypothesis' and w.is_free and s.synonym not in h.lemmas
    and len(list_filter(h.lemmas, lambda each: each = w.lemma)) = 1  -- noqa: RF02
    and w.dep != 'compound' and not list_has_any(w.dependents, ['compound', 'prt', 'dative'])
    and case w.pos
        when 'VERB'
            then 'dobj' in w.dependents and not list_has_any(w.dependents, ['xcomp', 'ccomp'])
        when 'ADJ' then w.tag = 'JJ' and not list_has_any(w.dependents, ['prep', 'xcomp', 'ccomp'])
        when 'ADV' then w.tag = 'RB'
        else w.tag = 'NNS' or (w.tag = 'NN' and list_has_any(w.dependents, ['det', 'poss']))
    end
