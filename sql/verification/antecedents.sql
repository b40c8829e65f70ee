-- One row is a pronoun with the noun that it stands for: the nearest earlier subject that agrees
-- with it, in its own sentence or in one of those before it.
with genders as (
    select
        lemma,
        list as gender
    from word_lists
    where list in ('male', 'female')
),

people as (
    select s.lemma
    from _store.senses as s
    semi join _store.tokens as t on s.lemma = t.lemma
    semi join _store.synsets as y on s.synset_id = y.synset_id and y.category = 'noun.person'
    where s.rank = 1
),

subjects as (
    select
        n.parse_id,
        n.token,
        n.tag,
        n.lemma,
        case
            when n.entity = 'PERSON' or (n.tag = 'NN' and n.lemma in (from people)) then 'person'
            when n.entity = 'ORG' then 'organisation'
            else 'noun'
        end as class,
        arg_min(g.gender, part.token) as gender,
        if(n.pos = 'PROPN', '', 'the ') || string_agg(
            if(part.pos = 'PROPN', part.form, lower(part.form)), ' ' order by part.token
        ) as phrase
    from _store.tokens as n
    inner join _store.tokens as part
        on n.parse_id = part.parse_id and n.token = if(part.dep = 'compound', part.head, part.token)
    left join genders as g on part.lemma = g.lemma
    where n.dep in ('nsubj', 'nsubjpass') and n.tag like 'NN%'
    group by n.parse_id, n.token, n.tag, n.lemma, n.entity, n.pos
),

pronouns as (
    select
        p.parse_id,
        p.token,
        p.lemma,
        g.gender,
        if(p.tag = 'PRP$', p.head, null) as owned,
        case p.lemma
            when 'its' then 'it' when 'their' then 'they' when 'his' then 'he' when 'her' then 'she'
            else p.lemma
        end as referent
    from _store.tokens as p
    left join genders as g on p.lemma = g.lemma
    -- "It is likely that" stands for nothing.
    anti join _store.tokens as clause
        on
            p.parse_id = clause.parse_id and p.head = clause.head and p.lemma = 'it'
            and clause.dep in ('ccomp', 'xcomp')
    where p.tag in ('PRP', 'PRP$')
)

select
    c.sentence_key,
    p.token,
    arg_min(s.phrase, (c.distance, -s.token)) as phrase,
    arg_min(s.lemma, (c.distance, -s.token)) as lemma,
    min(c.distance) as distance
from temp.earlier_sentences as c
inner join pronouns as p on c.parse_id = p.parse_id
inner join subjects as s on c.earlier_parse = s.parse_id
-- After "Its port is small", "it" is likely to be what has the port.
anti join pronouns as o on s.parse_id = o.parse_id and s.token = o.owned and p.referent = o.referent
where
    (c.distance > 0 or s.token < p.token)
    and _store.stands_for(p.lemma, p.gender, s.gender, s.class, s.tag, false)
group by c.sentence_key, p.token
