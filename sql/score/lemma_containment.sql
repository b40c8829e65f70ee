-- One row is a content word of a hypothesis that has no triplet, with its match in the text.
-- Parameters: $use_synonyms, $language.
with bare as (
    select p.*
    from temp.batch_pairs as p
    anti join temp.containment as m on p.pair_key = m.pair_key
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
),

alike as materialized (
    select s.*
    from synonyms as s
    semi join wanted on s.lemma = wanted.lemma
    where $use_synonyms and s.language = $language
)

select
    h.pair_key,
    h.position,
    h.lemma,
    coalesce(min(t.lemma) filter (t.lemma = h.lemma), min(s.synonym)) as text_lemma
from wanted as h
inner join _store.words as t on h.text_parse = t.parse_id
left join alike as s
    on h.lemma = s.lemma and t.lemma = s.synonym and h.pos = s.pos and t.pos = s.pos
group by h.pair_key, h.position, h.lemma
