-- One row is a node, with what the checks need to know of it. Python adds its stem and value.
-- noqa: disable=RF02
with recursive members as (
    select * from _store.batch_members
),

spans as (
    select
        m.parse_id,
        m.node,
        -- Sorting a short list is several times quicker than an ordered aggregate.
        coalesce(
            any_value(m.collocation),
            array_to_string([each[2] for each in list_sort(list((m.token, w.lemma)))], '_')
        ) as lemma,
        list_sort(list_distinct(list(w.lemma))) as parts,
        min(m.token) as first_token,
        max(m.token) as last_token
    from members as m
    inner join _store.batch_words as w on m.parse_id = w.parse_id and m.token = w.token
    group by m.parse_id, m.node
),

written as (
    select
        s.parse_id,
        s.node,
        array_to_string([each[2] for each in list_sort(list((t.token, t.form)))], ' ') as phrase
    from spans as s
    inner join _store.batch_trees as t
        on
            s.parse_id = t.parse_id
            and (
                t.token between s.first_token and s.last_token
                or (t.head = s.node and t.dep = 'prt')
            )
    group by s.parse_id, s.node
),

links as (
    select
        l.parse_id,
        l.label,
        h.node as head,
        coalesce(d.node, l.dependent) as dependent,
        governor.lemma as head_lemma,
        w.lemma,
        w.tag
    from _store.batch_links as l
    inner join members as h on l.parse_id = h.parse_id and l.head = h.token
    left join members as d on l.parse_id = d.parse_id and l.dependent = d.token
    inner join _store.batch_words as governor
        on l.parse_id = governor.parse_id and l.head = governor.token
    inner join _store.batch_words as w on l.parse_id = w.parse_id and l.dependent = w.token
),

negators as (
    select lemma from word_lists
    where list = 'negator'
),

-- A word is negated by its own negator, by that of its subject or object, and by "without".
negations as (
    select
        parse_id,
        head as node,
        lemma
    from links
    where
        label = 'neg'
        or (label in ('subj', 'obj', 'mod') and lemma in (select n.lemma from negators as n))
    union
    select
        argument.parse_id,
        argument.head as node,
        neg.lemma
    from links as argument
    inner join links as neg on argument.parse_id = neg.parse_id and argument.dependent = neg.head
    where argument.label in ('subj', 'obj', 'mod') and neg.label = 'neg' and neg.tag = 'DT'
    union
    select
        parse_id,
        dependent as node,
        label as lemma
    from links
    where label = 'without'
),

polarities as (
    select
        parse_id,
        node,
        min(lemma) as "negator"
    from negations
    group by all
    -- Two negations cancel, but "neither ... nor" is one.
    having count(distinct if(lemma = 'nor', 'neither', lemma)) % 2 = 1
),

-- What hangs under a non-factive word, however many clauses down.
unasserted as (
    select
        parse_id,
        dependent as node,
        head_lemma
    from links
    where
        label in ('comp', 'of', 'with', 'whether', 'if')
        and head_lemma in (
            select l.lemma from word_lists as l
            where l.list = 'non_factive'
        )
        and (label = 'comp' or tag like 'V%')
    union
    select
        links.parse_id,
        links.dependent as node,
        unasserted.head_lemma
    from unasserted
    inner join links on unasserted.parse_id = links.parse_id and unasserted.node = links.head
    where links.label = 'comp'
),

governed as (
    select
        parse_id,
        node,
        min(head_lemma) as non_factive
    from unasserted
    group by all
),

-- "The tallest building", or "the most expensive building" a step further down.
superlatives as (
    select
        l.parse_id,
        l.head as node,
        min(l.dependent) as superlative
    from links as l
    left join links as degree
        on l.parse_id = degree.parse_id and l.dependent = degree.head and degree.tag = 'RBS'
    where
        l.label = 'mod' and l.lemma not in ('most', 'least')
        and (l.tag = 'JJS' or degree.tag is not null) and l.head != l.dependent
    group by all
),

-- "More than 5", "over $5": the words before a number, passing over a currency sign.
earlier as (
    select
        parse_id,
        token,
        lag(lemma) over text as word,
        lag(lemma, 2) over text || '_' || word as phrase
    from _store.batch_trees
    where not regexp_matches(lemma, '\p{Sc}$')
    window text as (partition by parse_id order by token)
),

bounds as (
    select
        p.parse_id,
        p.token,
        min(replace(l.list, 'bound_', '')) as bound
    from earlier as p
    inner join word_lists as l on l.lemma in (p.word, p.phrase)
    where starts_with(l.list, 'bound_')
    group by all
),

copular as (
    select distinct
        parse_id,
        head as token
    from _store.batch_words
    where dep = 'cop'
)

select
    s.parse_id,
    s.node,
    t.sentence,
    written.phrase,
    s.lemma,
    w.lemma as head_lemma,
    if(t.pos = 'NUM' or regexp_matches(s.lemma, '^[\d.,]+_m\.?$'), s.lemma, null) as numeral,
    s.parts,
    w.pos,
    t.entity,
    case
        when numeral is not null then 'number'
        when t.entity in ('DATE', 'TIME') then 'time'
        when t.entity = 'PERSON' then 'person'
        when t.entity in ('GPE', 'LOC', 'FAC') then 'place'
        when t.entity = 'ORG' then 'organisation'
        when t.pos = 'PROPN' or t.entity = 'NORP' then 'name'
        when w.pos = 'n' then 'noun'
        when w.pos = 'v' then 'verb'
        when w.pos = 'a' then 'adjective'
        when w.pos = 'r' then 'adverb'
        else 'other'
    end as class,
    coalesce(w.pos = 'v', false) or copular.token is not null as is_predicate,
    if(numeral is not null, bounds.bound, null) as bound,
    polarities.negator,
    governed.non_factive,
    superlatives.superlative
from spans as s
inner join written on s.parse_id = written.parse_id and s.node = written.node
inner join _store.batch_words as w on s.parse_id = w.parse_id and s.node = w.token
inner join _store.batch_trees as t on s.parse_id = t.parse_id and s.node = t.token
left join bounds on s.parse_id = bounds.parse_id and s.first_token = bounds.token
left join copular on s.parse_id = copular.parse_id and s.node = copular.token
left join polarities on s.parse_id = polarities.parse_id and s.node = polarities.node
left join governed on s.parse_id = governed.parse_id and s.node = governed.node
left join superlatives on s.parse_id = superlatives.parse_id and s.node = superlatives.node
order by s.parse_id, s.node
