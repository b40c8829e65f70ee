-- One row is an operator at work in a text, with its anchor: a determiner's noun, the word that an
-- adverb or conjunction attaches to, or else the operator itself.
with tokens as (
    select
        parse_id,
        sentence,
        token,
        lemma,
        pos,
        tag,
        dep,
        head,
        lower(form) as word,
        pos in ('NOUN', 'PROPN', 'PRON', 'NUM', 'ADJ', 'DET') and dep in (
            'nsubj', 'nsubjpass', 'dobj', 'pobj', 'attr', 'dative', 'npadvmod', 'conj', 'poss',
            'oprd', 'ROOT'
        ) as is_nominal
    from temp.batch_trees
),

-- Each token as the last of up to three words.
endings as (
    select
        *,
        lag(word) over text || '_' || word as two_words,
        lag(word, 2) over text || '_' || two_words as three_words,
        lead(word) over text as next_word,
        lead(tag) over text as next_tag,
        lag(tag) over text as last_tag,
        min(token) filter (is_nominal) over ahead as next_nominal,
        last(word) over ahead_all = '?' as is_asked
    from tokens
    window
        text as (partition by parse_id, sentence order by token),
        ahead as (text rows between 1 following and 7 following),
        ahead_all as (text rows between current row and unbounded following)
),

phrases as (
    select
        *,
        unnest([word, nullif(lemma, word), two_words, three_words]) as phrase,
        token - unnest([0, 0, 1, 2]) as first_token
    from endings
),

matches as (
    select
        p.*,
        o.list,
        o.place
    from phrases as p
    inner join operators as o on p.phrase = o.operator
    where
        p.first_token < p.token or case o.place
            when 'determiner'
                then
                    p.phrase = p.word and (
                        p.is_nominal or p.dep in ('det', 'predet') or o.list = 'like_exactly'
                        or (p.dep = 'preconj' and o.list = 'like_no' and p.next_tag not like 'V%')
                        -- Not "the few" or "her many".
                        or (p.dep = 'amod' and coalesce(p.last_tag, '') not in ('DT', 'PRP$', 'JJ'))
                    )
            when 'adverb'
                then
                    (p.dep != 'det' and p.tag like 'RB%') or (p.dep = 'neg' and p.tag != 'DT')
                    or (p.dep = 'preconj' and p.next_tag like 'V%')
            when 'conjunction' then p.dep in ('mark', 'advmod')
            else true
        end
    union all
    -- "The tallest man in town" is no taller man, and no man elsewhere.
    select
        e.*,
        e.word as phrase,
        e.token as first_token,
        'like_most' as list,
        'determiner' as place
    from endings as e
    where e.tag in ('JJS', 'RBS') and e.last_tag in ('DT', 'PRP$', 'POS')
),

-- Of two that overlap, the longer wins, and then the one that does nothing.
longest as (
    select m.*
    from matches as m
    anti join matches as rival
        on
            m.parse_id = rival.parse_id
            and m.first_token <= rival.token and m.token >= rival.first_token
            and (m.token - m.first_token, m.list, m.phrase)
            < (rival.token - rival.first_token, rival.list, rival.phrase)
),

uses as (
    select
        m.*,
        k.own,
        k.rest,
        k.is_negative,
        case
            when m.place = 'determiner' and m.dep in ('det', 'predet') and m.head > m.token
                then m.head
            when
                m.place = 'determiner' and m.is_nominal
                and (m.first_token = m.token or m.next_word = 'of' or m.next_nominal is null)
                then m.token
            when m.place = 'determiner' then m.next_nominal
            when m.place in ('adverb', 'conjunction') then m.head
            else m.token
        end as anchor,
        -- "Any" after a reversal only shows that there is one.
        m.is_asked or count(*) filter (k.is_negative or m.place = 'conjunction') over (
            partition by m.parse_id, m.sentence order by m.token
        ) > 0 as is_licensed,
        -- In "all the" and "few of the", it is the first word that counts.
        m.first_token - lag(m.token) over text <= 2 and lag(m.place) over text = 'determiner'
        and (lag(m.next_word) over text = 'of' or lag(m.token) over text + 1 = m.token)
            as is_partitive
    from longest as m
    inner join _store.operator_kinds as k on m.list = k.list
    window text as (partition by m.parse_id, m.sentence order by m.token)
)

select
    parse_id,
    first_token,
    token as last_token,
    replace(phrase, '_', ' ') as phrase,
    list,
    place,
    own,
    rest,
    is_negative,
    anchor
from uses
where
    anchor is not null and (own != 'up' or rest != 'up')
    and not (list = 'like_any' and is_licensed)
    and (list = 'like_the' and is_partitive) is not true
