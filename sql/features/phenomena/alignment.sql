-- One row is a pair with a phenomenon that shows once its words are aligned by lemma and WordNet.
-- The alignment is no system's, so the features are the same whichever systems have been scored.
-- Parameters: $language.
with words as (
    select * from temp.pair_words
    where is_content
),

text_lemmas as (
    select distinct
        pair_key,
        lemma
    from words
    where side = 'text'
),

-- WordNet knows that "three" is "3".
numerals as (
    select
        w.pair_key,
        w.side,
        w.token,
        unnest([replace(w.lemma, ',', ''), 'synset ' || s.synset_id]) as meaning
    from words as w
    left join _store.senses as s
        on
            w.lemma = s.lemma and s.pos = 'n' and s.rank = 1
            and $language = 'en'
    where w.universal_pos = 'NUM'
),

shared_numerals as (
    select
        h.pair_key,
        h.token
    from numerals as h
    semi join numerals as t on h.pair_key = t.pair_key and h.meaning = t.meaning and t.side = 'text'
    where h.side = 'hypothesis'
),

novel as (
    select h.*
    from words as h
    anti join shared_numerals as n on h.pair_key = n.pair_key and h.token = n.token
    anti join text_lemmas as t on h.pair_key = t.pair_key and h.lemma = t.lemma
    anti join words as u on h.pair_key = u.pair_key and h.form = u.form and u.side = 'text'
    where h.side = 'hypothesis'
),

couples as (
    select distinct
        h.pair_key,
        h.lemma,
        t.lemma as text_lemma,
        h.pos
    from novel as h
    inner join words as t on h.pair_key = t.pair_key and h.pos = t.pos and t.side = 'text'
    where h.universal_pos != 'NUM' and 'be' not in (h.lemma, t.lemma)
),

kinds as (
    select distinct
        narrow.lemma as narrower,
        broad.lemma as broader,
        narrow.pos
    from _store.senses as narrow
    inner join _store.ancestors as a on narrow.synset_id = a.synset_id
    inner join _store.senses as broad on a.ancestor_id = broad.synset_id
    semi join words as w on narrow.lemma = w.lemma
    where narrow.rank <= 2 and broad.rank <= 2 and a.distance between 1 and 8
),

related as (
    select
        c.*,
        case
            when synonyms.rank <= 3 then 'synonym'
            when $language != 'en' then null
            when antonyms.rank <= 3 then 'antonym'
            when up.pos is not null then 'hypernym'
            when down.pos is not null then 'hyponym'
        end as name
    from couples as c
    left join synonyms
        on
            c.lemma = synonyms.lemma and c.text_lemma = synonyms.synonym and c.pos = synonyms.pos
            and synonyms.language = $language
    left join _store.antonyms
        on c.lemma = antonyms.lemma and c.text_lemma = antonyms.antonym and c.pos = antonyms.pos
    left join kinds as up on c.text_lemma = up.narrower and c.lemma = up.broader and c.pos = up.pos
    left join kinds as down
        on c.lemma = down.narrower and c.text_lemma = down.broader and c.pos = down.pos
    where name is not null
),

unmatched as (
    select
        h.pair_key,
        unnest([
            if(h.dep in ('nsubj', 'nsubjpass'), 'unmatched_subject', null),
            if(h.universal_pos = 'PROPN', 'unmatched_entity', null),
            if(h.universal_pos = 'NUM', 'unmatched_number', null),
            if(h.universal_pos = 'VERB', 'unmatched_verb', null)
        ]) as name
    from novel as h
    anti join related as r
        on h.pair_key = r.pair_key and h.lemma = r.lemma and r.name in ('synonym', 'hypernym')
),

sides as (
    select
        pair_key,
        unnest(['text', 'hypothesis']) as side,
        unnest([text_parse, hypothesis_parse]) as parse_id
    from temp.batch_pairs
),

arguments as (
    select
        s.pair_key,
        s.side,
        t.label,
        -- A text's verb goes by the name of its synonym in the hypothesis.
        coalesce(r.lemma, t.head) as verb,
        t.dependent
    from sides as s
    inner join _store.triplets as t on s.parse_id = t.parse_id
    -- A condition on the left side alone would turn this into a loop over both.
    left join related as r
        on
            s.pair_key = r.pair_key and t.head = r.text_lemma
            and if(s.side = 'text', 'synonym', null) = r.name
    where t.label in ('subj', 'obj')
),

swapped as (
    select h.pair_key
    from arguments as h
    semi join arguments as t
        on
            h.pair_key = t.pair_key and h.verb = t.verb and h.dependent = t.dependent
            and h.label != t.label and t.side = 'text'
    anti join arguments as same
        on
            h.pair_key = same.pair_key and h.verb = same.verb and h.dependent = same.dependent
            and h.label = same.label and same.side = 'text'
    where h.side = 'hypothesis'
)

select
    pair_key,
    name
from related
union
select
    pair_key,
    name
from unmatched
where name is not null
union
select
    pair_key,
    'swapped_roles' as name
from swapped
