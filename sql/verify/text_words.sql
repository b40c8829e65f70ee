-- One row is a word of a claim or of a source's sentence, with the number that it is a part of.
select
    w.parse_id,
    w.token,
    t.form as written,
    strip_accents(lower(t.form)) as form,
    w.lemma,
    if(t.form = '%', 'percent', coalesce(s.stem, w.lemma)) as stem,
    w.pos,
    w.tag,
    w.dep,
    w.head,
    w.is_content,
    t.entity,
    t.start_offset,
    t.end_offset,
    m.node,
    n.phrase,
    n.class,
    n.value,
    n.bound,
    if(
        n.pos = 'n' and regexp_matches(n.phrase, '^\p{Lu}.* \p{Lu}'),
        lower(array_to_string(regexp_extract_all(n.phrase, '\b(\p{Lu})', 1), '')), null
    ) as initials
from _store.words as w
inner join _store.tokens as t on w.parse_id = t.parse_id and w.token = t.token
left join _store.stems as s on w.lemma = s.lemma
left join _store.members as m on w.parse_id = m.parse_id and w.token = m.token
left join _store.nodes as n on m.parse_id = n.parse_id and m.node = n.node
where regexp_matches(t.form, '[\pL\pN\p{Sc}%]')
