-- One row is a word of a hypothesis's node that says much, with that node's support. The focus is
-- the text's sentence with the most of the hypothesis, and the distance is the word's from there.
with wanted as (
    select
        w.pair_key,
        w.token,
        w.lemma,
        w.pos,
        w.stem,
        w.letters,
        w.kind,
        s.how,
        s.text_node,
        s.support as node_support,
        coalesce(f.idf, 11) as mass
    from temp.content_words as w
    inner join _store.members as m on w.parse_id = m.parse_id and w.token = m.token
    inner join temp.supports as s on w.pair_key = s.pair_key and m.node = s.node
    left join _store.frequencies as f on w.stem = f.stem
    where w.side = 'hypothesis' and s.mass >= 3
),

-- Each sentence that has a word of the hypothesis, or the node that supports it.
sightings as (
    select
        h.pair_key,
        h.token,
        t.sentence,
        h.mass * if(h.kind = 'name', 0.5, 1) as weight,
        bool_or(h.stem = t.stem or h.letters = t.letters) as is_shared
    from wanted as h
    inner join temp.content_words as t on h.pair_key = t.pair_key and t.side = 'text'
    where
        h.stem = t.stem or h.letters = t.letters
        or (h.text_node = t.token and _store.is_supported(h.node_support))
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
)

select
    h.*,
    focus.sentence as focus,
    coalesce(bool_or(s.is_shared), false) as is_shared,
    coalesce(min(abs(s.sentence - focus.sentence)), 0) as distance
from wanted as h
left join focus on h.pair_key = focus.pair_key
left join sightings as s on h.pair_key = s.pair_key and h.token = s.token
group by all
