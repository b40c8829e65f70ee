-- One row is a stemmed content word of a hypothesis, with its share of the score and the text's
-- word of the same stem. With the variable `weighted`, it counts by inverse document frequency.
with stemmed as (
    select
        w.parse_id,
        s.stem,
        arg_min(w.lemma, w.token) as word,
        min(w.token) as position,
        regexp_matches(s.stem, '[\pL\pN]') as is_word,
        bool_or(w.is_content and w.pos is not null and w.lemma not in ('be', 'have', 'do'))
            as counts
    from _store.words as w
    inner join _store.stems as s on w.lemma = s.lemma
    where
        w.parse_id in (
            select unnest([p.text_parse, p.hypothesis_parse]) from _store.batch_pairs as p
        )
    group by w.parse_id, s.stem
),

weighed as (
    select
        p.pair_key,
        h.position,
        h.word,
        t.word as text_word,
        if(
            getvariable('weighted'),
            coalesce(f.idf, (select max(rarest.idf) from _store.frequencies as rarest)), 1
        ) as mass
    from _store.batch_pairs as p
    inner join stemmed as h on p.hypothesis_parse = h.parse_id
    left join stemmed as t on p.text_parse = t.parse_id and h.stem = t.stem
    left join _store.frequencies as f on h.stem = f.stem
    -- A hypothesis without a content word, such as "It is", counts all its words.
    qualify h.counts or (h.is_word and not bool_or(h.counts) over (partition by p.pair_key))
)

select
    pair_key,
    position,
    word,
    text_word,
    round(mass / sum(mass) over (partition by pair_key), 14) as weight
from weighed
order by pair_key, position
