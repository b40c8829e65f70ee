-- One row is a stemmed content word of a hypothesis, with its share of the score and the text's
-- word of the same stem. If $weighted, it counts by inverse document frequency.
-- Parameters: $language, $first_pair, $weighted.
with stemmed as (
    select
        w.parse_id,
        s.stem,
        arg_min(w.lemma, w.token) as word,
        min(w.token) as position,
        regexp_matches(s.stem, '[\pL\pN]') as is_word,
        bool_or(
            w.is_content and w.pos is not null
            and not (s.language = 'en' and w.lemma in ('be', 'have', 'do'))
        ) as counts
    from _store.words as w
    inner join _store.stems as s on w.lemma = s.lemma
    where
        s.language = $language
        and w.parse_id in (
            select unnest([p.text_parse, p.hypothesis_parse]) from temp.batch_pairs as p
        )
    group by w.parse_id, s.stem
),

-- English has WordNet's glosses for documents. Another language has the dataset's own sentences.
frequencies as (
    select
        stem,
        idf
    from _store.frequencies
    where $language = 'en'
    union all
    select
        s.stem,
        ln(1 + any_value(sides.documents) / count(distinct w.parse_id)) as idf
    from (
        select distinct
            a.parse_id,
            count(distinct a.parse_id) over () as documents
        from _store.all_sides as a
        where
            a.dataset = (
                select p.dataset from _store.all_pairs as p
                where p.pair_key = $first_pair
            )
    ) as sides
    inner join _store.words as w on sides.parse_id = w.parse_id
    inner join _store.stems as s on w.lemma = s.lemma and s.language = $language
    where $language != 'en'
    group by s.stem
),

weighed as (
    select
        p.pair_key,
        h.position,
        h.word,
        t.word as text_word,
        if(
            $weighted,
            coalesce(f.idf, (select max(rarest.idf) from frequencies as rarest)), 1
        ) as mass
    from temp.batch_pairs as p
    inner join stemmed as h on p.hypothesis_parse = h.parse_id
    left join stemmed as t on p.text_parse = t.parse_id and h.stem = t.stem
    left join frequencies as f on h.stem = f.stem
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
