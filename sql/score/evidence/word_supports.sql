-- One row is a content word of a hypothesis with how well the text supports it, from 0 to 1. It has
-- its node's support, unless only part of the node matched, or the best that any text word gives.
with words as materialized (
    select
        w.pair_key,
        w.side,
        w.parse_id,
        w.token,
        w.sentence,
        w.lemma,
        w.pos,
        s.stem,
        regexp_replace(strip_accents(w.form), '[^\pL\pN]', '', 'g') as letters,
        case
            when w.universal_pos = 'NUM' then 'number'
            when w.universal_pos = 'PROPN' or w.entity in ('NORP', 'GPE', 'PERSON') then 'name'
            when w.pos = 'n' then 'noun'
            when w.pos = 'v' then 'verb'
            else 'modifier'
        end as kind
    from _store.pair_words as w
    inner join _store.stems as s on w.lemma = s.lemma and s.language = 'en'
    where w.is_content and w.universal_pos != 'PRON' and letters != ''
),

texts as materialized (
    select * from words
    where side = 'text'
),

wanted as materialized (
    select
        w.*,
        s.how,
        s.text_node,
        s.support as node_support,
        coalesce(f.idf, 11) as mass
    from words as w
    inner join _store.members as m on w.parse_id = m.parse_id and w.token = m.token
    inner join _store.supports as s on w.pair_key = s.pair_key and m.node = s.node
    left join _store.frequencies as f on w.stem = f.stem
    where w.side = 'hypothesis' and s.run_id = getvariable('run_id') and s.mass >= 3
),

-- Each sentence that has a word of the hypothesis, or the node that supports it.
sightings as materialized (
    select
        h.pair_key,
        h.token,
        t.sentence,
        h.mass * if(h.kind = 'name', 0.5, 1) as weight,
        bool_or(h.stem = t.stem or h.letters = t.letters) as is_shared
    from wanted as h
    inner join texts as t on h.pair_key = t.pair_key
    where
        h.stem = t.stem or h.letters = t.letters
        or (h.text_node = t.token and h.node_support >= 0.7)
    group by all
),

sentences as (
    select
        pair_key,
        sentence,
        round(sum(weight), 6) as weight
    from sightings
    group by all
),

-- The first sentence with the most of it. Names count less there, since they recur.
focus as (
    select
        pair_key,
        min((-weight, sentence))[2] as sentence
    from sentences
    group by pair_key
),

hypotheses as materialized (
    select
        h.*,
        focus.sentence as focus,
        coalesce(bool_or(s.is_shared), false) as is_shared,
        coalesce(min(abs(s.sentence - focus.sentence)), 0) as distance
    from wanted as h
    left join focus on h.pair_key = focus.pair_key
    left join sightings as s on h.pair_key = s.pair_key and h.token = s.token
    group by all
),

couples as materialized (
    select
        h.pair_key,
        h.token,
        h.kind,
        h.lemma,
        h.pos,
        h.stem,
        h.letters,
        t.lemma as text_lemma,
        t.pos as text_pos,
        t.stem as text_stem,
        t.letters as text_letters
    from hypotheses as h
    inner join texts as t on h.pair_key = t.pair_key
    where
        not h.is_shared and h.kind != 'number' and h.how != 'antonym'
        and (h.kind = 'name' or coalesce(abs(t.sentence - h.focus), 0) <= 1)
),

entries as (
    select distinct
        unnest([lemma, text_lemma]) as lemma,
        unnest([pos, text_pos]) as pos
    from couples
),

senses as materialized (
    select s.*
    from _store.senses as s
    semi join entries as e on s.lemma = e.lemma and s.pos = e.pos
    where s.rank <= 3
),

-- A word's commonest senses, and the synsets that say nearly the same in any part of speech.
near as materialized (
    select
        lemma,
        pos,
        synset_id
    from senses
    union
    select
        s.lemma,
        s.pos,
        p.target_id as synset_id
    from senses as s
    inner join _store.pointers as p on s.synset_id = p.synset_id
    where
        p.relation in (
            'derivation', 'pertains_to', 'similar', 'verb_group', 'entails', 'causes', 'see_also'
        )
),

-- What those are a kind, a part or a member of.
above as (
    select
        n.lemma,
        n.pos,
        a.ancestor_id as synset_id
    from near as n
    inner join _store.ancestors as a on n.synset_id = a.synset_id
    where a.distance between 1 and 2
    union all
    select
        n.lemma,
        n.pos,
        p.target_id as synset_id
    from near as n
    inner join _store.pointers as p on n.synset_id = p.synset_id
    where p.relation in ('part_of', 'member_of')
),

facts as (
    select
        *,
        'near' as fact
    from near
    union all by name
    select
        *,
        'above' as fact
    from above
    union all by name
    select
        s.lemma,
        s.pos,
        ' ' || regexp_replace(lower(y.gloss), '\W+', ' ', 'g') as gloss
    from senses as s
    inner join _store.synsets as y on s.synset_id = y.synset_id
),

meanings as materialized (
    select
        lemma,
        pos,
        list(synset_id) filter (fact = 'near') as near,
        list(synset_id) filter (fact = 'above') as above,
        string_agg(gloss, '') as gloss
    from facts
    group by all
),

offers as (
    select
        c.pair_key,
        c.token,
        max(case
            when list_has_any(h.near, t.near) then if(c.kind = 'name', 1, 0.9)
            -- Austria is no spelling of Australia: WordNet knows both.
            when
                least(length(c.letters), length(c.text_letters)) > 3
                and (c.kind != 'name' or h.lemma is null or t.lemma is null)
                and jaro_winkler_similarity(c.letters, c.text_letters) > 0.88
                then if(c.kind = 'name', 1, if(h.lemma is null, 0.9, 0.4))
            when list_has_any(h.near, t.above) then if(c.kind = 'name', 0.3, 0.6)
            when c.kind = 'name' then 0
            when list_has_any(h.above, t.near) then 0.5
            when length(c.stem) > 3 and contains(t.gloss, ' ' || c.stem) then 0.4
            when length(c.text_stem) > 3 and contains(h.gloss, ' ' || c.text_stem) then 0.3
        end) as support
    from couples as c
    left join meanings as h on c.lemma = h.lemma and c.pos = h.pos
    left join meanings as t on c.text_lemma = t.lemma and c.text_pos = t.pos
    group by all
)

select
    h.pair_key,
    h.token,
    h.lemma,
    h.kind,
    case
        when h.is_shared then 1
        when h.how = 'overlap' or (h.kind = 'name' and h.node_support < 0.7)
            then coalesce(o.support, 0)
        else greatest(h.node_support, o.support)
    end
    -- A word from a distant sentence is likely to be about something else.
    * if(h.distance <= 1 or h.kind = 'name', 1, 0.5) as support,
    h.mass
from hypotheses as h
left join offers as o on h.pair_key = o.pair_key and h.token = o.token
