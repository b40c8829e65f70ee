-- One row is a content word of a hypothesis that has no triplet, with its match in the text.
with bare as (
    select p.*
    from _store.batch_pairs as p
    anti join _store.triplets as h on p.hypothesis_parse = h.parse_id
),

wanted as (
    select
        bare.pair_key,
        bare.text_parse,
        w.lemma,
        arg_min(w.pos, w.token) as pos,
        row_number() over (partition by bare.pair_key order by min(w.token)) as position
    from bare
    inner join _store.words as w on bare.hypothesis_parse = w.parse_id
    where w.is_content
    group by bare.pair_key, bare.text_parse, w.lemma
)

select
    h.pair_key,
    h.position,
    'lemma' as label,
    h.lemma as head,
    coalesce(
        min(t.lemma) filter (t.lemma = h.lemma),
        min(s.synonym) filter (coalesce(getvariable('use_synonyms'), true))
    ) as text_head,
    if(text_head is null, 0, 1) as match_score
from wanted as h
inner join _store.words as t on h.text_parse = t.parse_id
left join _store.batch_synonyms as s
    on h.lemma = s.lemma and t.lemma = s.synonym and h.pos = s.pos and t.pos = s.pos
group by h.pair_key, h.position, h.lemma
