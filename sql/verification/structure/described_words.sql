-- One row is a word of a claim or of a line of its source, with its polarity, its word lists, and
-- whether the clause that it heads or depends on is in the past.
with marks as (
    select
        parse_id,
        token,
        _store.composed(list(effect)) as polarity,
        count(*) filter (is_negative and effect = 'down') % 2 = 1 as is_denied
    from _store.scopes
    where list != 'like_the'
    group by all
),

lists as (
    select
        lemma,
        list(list) as lists
    from word_lists
    group by lemma
),

-- A verb's first finite form tells its tense. The perfect counts as past.
tenses as (
    select
        parse_id,
        if(dep in ('aux', 'auxpass', 'cop'), head, token) as token,
        arg_min(tag = 'VBD' or (lemma = 'have' and dep = 'aux'), words.token) as is_past
    from _store.words
    where tag in ('VBD', 'VBZ', 'VBP', 'MD')
    group by all
)

select
    w.parse_id,
    w.token,
    t.form,
    w.lemma,
    w.pos,
    w.tag,
    w.dep,
    w.head,
    w.is_content,
    t.start_offset,
    t.end_offset,
    coalesce(m.polarity, 'up') as polarity,
    m.is_denied is true as is_denied,
    coalesce(l.lists, []) as lists,
    tenses.is_past,
    -- A claim may add or drop these, and say no more or less.
    t.pos in ('PUNCT', 'SPACE') or w.dep in ('cop', 'expl', 'agent', 'case') or w.tag = 'TO'
    or w.antecedent is not null or w.lemma in ('a', 'an', 'the', 'that', 'and')
    or (w.dep in ('aux', 'auxpass') and w.lemma in ('be', 'have', 'do')) as is_free
from _store.words as w
inner join _store.tokens as t on w.parse_id = t.parse_id and w.token = t.token
left join marks as m on w.parse_id = m.parse_id and w.token = m.token
left join lists as l on w.lemma = l.lemma
left join tenses on w.parse_id = tenses.parse_id and w.token = tenses.token
order by w.parse_id, w.token
