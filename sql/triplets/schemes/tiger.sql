-- One row is a token of a TIGER tree (German), in the shape and labels that the rules read: main
-- verbs head their auxiliaries, conjuncts hang on each other, a separable verb is one lemma.
with recursive
-- Each auxiliary or modal with the verb that it governs.
governed as (
    select
        aux.parse_id,
        aux.token,
        min(verb.token) as verb,
        arg_min(verb.tag = 'VVPP' and (aux.lemma = 'werden' or verb.dep = 'pd'), verb.token)
            as is_passive
    from temp.batch_tokens as aux
    inner join temp.batch_tokens as verb on aux.parse_id = verb.parse_id and aux.token = verb.head
    where
        aux.tag similar to 'V[AM].*' and verb.tag similar to 'V.(PP|INF|IZU)'
        and verb.dep in ('oc', 'pd')
    group by aux.parse_id, aux.token
),

chains as (
    select
        *,
        1 as steps
    from governed
    union all
    select
        c.parse_id,
        c.token,
        g.verb,
        g.is_passive,
        c.steps + 1 as steps
    from chains as c
    inner join governed as g on c.parse_id = g.parse_id and c.verb = g.token
),

auxiliaries as (
    select * from chains
    qualify steps = max(steps) over (partition by parse_id, token)
),

-- A main verb takes the link of its topmost auxiliary.
main_verbs as (
    select
        a.parse_id,
        a.verb as token,
        a.is_passive,
        t.dep,
        t.head
    from auxiliaries as a
    inner join temp.batch_tokens as t on a.parse_id = t.parse_id and a.token = t.token
    qualify a.steps = max(a.steps) over (partition by a.parse_id, a.verb)
),

lifted as (
    select
        t.* exclude (dep, head),
        case
            when own.token is not null then if(own.is_passive, 'auxpass', 'aux')
            else coalesce(m.dep, t.dep)
        end as dep,
        coalesce(own.verb, if(m.token is null, t.head, m.head)) as head,
        coalesce(m.is_passive, false) as is_passive
    from temp.batch_tokens as t
    left join auxiliaries as own on t.parse_id = own.parse_id and t.token = own.token
    left join main_verbs as m on t.parse_id = m.parse_id and t.token = m.token
),

tree as (
    select
        t.* exclude (head),
        coalesce(a.verb, t.head) as head
    from lifted as t
    left join auxiliaries as a on t.parse_id = a.parse_id and t.head = a.token
),

families as (
    select
        parse_id,
        head as token,
        min(lemma) filter (dep = 'svp') as particle,
        bool_or(dep = 'sb') as has_subject
    from tree
    group by parse_id, head
)

select
    t.parse_id,
    t.token,
    t.sentence,
    if(t.tag like 'AP%', t.lemma, t.form) as form,
    concat(f.particle, if(t.pos = 'PUNCT', t.form, t.lemma)) as lemma,
    t.pos,
    case
        when t.tag in ('PRELS', 'PRELAT') then 'WDT'
        when t.tag = 'PTKZU' then 'TO'
        when t.tag = 'NE' then 'NNP'
        when t.tag like 'VM%' then 'MD'
        when t.tag like 'V_PP' then 'VBN'
        when t.tag like 'V_FIN' then 'VBZ'
        when t.tag like 'V%' then 'VB'
        else t.tag
    end as tag,
    case
        when t.dep in ('aux', 'auxpass', 'punct') then t.dep
        when t.head is null then 'ROOT'
        when t.dep = 'ng' or t.tag = 'PTKNEG' or t.lemma in ('kein', 'nie', 'niemals') then 'neg'
        when t.dep in ('ep', 'ph') or t.tag = 'PRF' then 'expl'
        when
            t.dep in ('svp', 'ac', 'cm') or (t.dep = 'cp' and t.lemma in ('dass', 'daß'))
            then 'case'
        when t.dep = 'cj' then 'conj'
        when t.dep = 'sbp' then 'agent'
        when t.tag like 'AP%' then 'prep'
        when t.dep = 'sb' then if(parent.is_passive, 'nsubjpass', 'nsubj')
        when t.dep in ('oa', 'oa2', 'og') then 'dobj'
        when t.dep = 'da' then 'dative'
        when t.dep = 'pd' then if(t.pos in ('NOUN', 'PROPN', 'PRON', 'NUM'), 'attr', 'acomp')
        when t.dep = 'ag' or t.tag = 'PPOSAT' then 'poss'
        when t.pos = 'DET' and t.dep = 'nk' then 'det'
        when t.dep = 'nk' and parent.tag like 'AP%' then 'pobj'
        when t.dep = 'nk' and t.pos = 'NUM' then 'nummod'
        when t.dep in ('nk', 'pnc', 'nmc', 'adc') then if(t.pos = 'ADJ', 'amod', 'compound')
        when t.dep in ('cd', 'ju') then 'cc'
        when t.dep = 'cp' then 'mark'
        when t.dep = 'pm' then 'aux'
        when t.dep = 'rc' then 'relcl'
        when t.dep = 'app' then 'appos'
        when t.dep in ('oc', 're', 'rs') then if(f.has_subject, 'ccomp', 'xcomp')
        when t.dep = 'mo' and t.pos in ('VERB', 'AUX') then 'advcl'
        when t.dep = 'mo' then 'advmod'
        else 'dep'
    end as dep,
    -- TIGER hangs a later conjunct on the conjunction.
    if(t.dep = 'cj' and parent.dep = 'cd', parent.head, t.head) as head,
    t.entity,
    t.entity_start,
    t.lemma = 'sein' and t.pos in ('AUX', 'VERB') as is_copula
from tree as t
left join tree as parent on t.parse_id = parent.parse_id and t.head = parent.token
left join families as f on t.parse_id = f.parse_id and t.token = f.token
order by t.parse_id, t.token
