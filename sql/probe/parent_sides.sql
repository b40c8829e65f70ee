-- One row is a side of a pair to rewrite, with what its words say of it as a whole.
select
    w.pair_key,
    w.side,
    list(w.lemma) as lemmas,
    list(w.word) as words,
    max(w.sentence) as sentences,
    max(w.end_offset) as length,
    max(w.end_offset) filter (w.word not in ('.', '!')) as words_end,
    count(*) filter (w.pos in ('VERB', 'AUX') and w.dep not in ('aux', 'auxpass', 'amod')) as verbs,
    count(*) filter (w.dep like 'nsubj%') as subjects,
    bool_or(list_contains(l.negative, w.lemma) or w.dep = 'neg' or w.word = 'cannot')
        as has_negation,
    bool_or(list_contains(l.quantifying, w.lemma)) as has_quantifier,
    bool_or(list_contains(l.unasserting, w.lemma) or w.word in ('or', '?')) as has_hedge,
    bool_or(w.tag in ('JJR', 'JJS', 'RBR', 'RBS') or w.word in ('than', 'too', 'enough', 'as'))
        as has_comparison,
    bool_or(w.tag in ('PRP', 'PRP$')) as has_pronoun,
    bool_or(regexp_matches(w.form, '["“”;:?()\[\]—]|--') or w.tag in ('``', '''''', ':'))
        as has_aside
from temp.parent_words as w
cross join temp.parent_lists as l
group by w.pair_key, w.side
