-- One row is a content word of a hypothesis with how well the text supports it, from 0 to 1. It has
-- its node's support, unless only part of the node matched, or the best that any text word gives.
with offers as (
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
    from temp.word_couples as c
    left join temp.word_meanings as h on c.lemma = h.lemma and c.pos = h.pos
    left join temp.word_meanings as t on c.text_lemma = t.lemma and c.text_pos = t.pos
    group by all
)

select
    h.pair_key,
    h.token,
    h.lemma,
    h.kind,
    case
        when h.is_shared then 1
        when h.how = 'overlap' or (h.kind = 'name' and not _store.is_supported(h.node_support))
            then coalesce(o.support, 0)
        else greatest(h.node_support, o.support)
    end
    -- A word from another sentence is likely to be about something else.
    * if(h.distance = 0 or h.kind = 'name', 1, if(h.distance = 1, 0.6, 0.3)) as support,
    h.mass
from temp.wanted_words as h
left join offers as o on h.pair_key = o.pair_key and h.token = o.token
