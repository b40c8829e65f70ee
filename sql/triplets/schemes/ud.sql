-- One row is a token of a Universal Dependencies tree, in the shape and labels that the rules read:
-- a copula heads its clause, and an adposition its noun.
-- Parameters: $language.
with tokens as (
    select
        *,
        split_part(lower(dep), ':', 1) as relation,
        $language = 'en' as is_english
    from temp.batch_tokens
),

families as (
    select
        parse_id,
        head as token,
        min(tokens.token) filter (tokens.relation = 'cop') as copula,
        max(tokens.token) filter (tokens.relation = 'case' and tokens.pos != 'PART') as adposition,
        bool_or(tokens.dep in ('aux:pass', 'nsubj:pass', 'csubj:pass')) as is_passive,
        bool_or(tokens.relation in ('aux', 'nsubj', 'csubj', 'obj')) as is_clause,
        bool_or(tokens.dep = 'obl:agent') as has_agent,
        bool_or(tokens.relation in ('det', 'amod', 'nummod') or tokens.dep = 'nmod:poss')
            as is_modified
    from tokens
    group by tokens.parse_id, tokens.head
),

-- A bare participle is passive too, as in "the mill bought by Ann" and "was built and sold by Ann".
passives as (
    select
        v.parse_id,
        v.token
    from tokens as v
    inner join families as own on v.parse_id = own.parse_id and v.token = own.token
    left join families as above on v.parse_id = above.parse_id and v.head = above.token
    where
        v.pos = 'VERB' and not own.has_agent and (own.is_passive or not own.is_clause and (
            contains(v.morph, 'Voice=Pass')
            or (v.relation = 'conj' and above.is_passive or v.relation in ('acl', 'advcl', 'amod'))
            and (
                contains(v.morph, 'VerbForm=Part') and not contains(v.morph, 'Tense=Pres')
                or v.is_english and v.tag = 'VBN'
                -- With no tags or features, it is whatever is not in -ing or plain.
                or v.is_english and v.morph in ('', '_') and v.tag not like 'VB%'
                and lower(v.form) != v.lemma and v.form not like '%ing'
            )
        ))
),

-- The subtype obl:agent is optional. Without it, the agent is a passive's one phrase with the
-- language's preposition for agents, unless that plainly gives a time or a means.
agents as (
    select
        t.parse_id,
        min(t.token) as token
    from tokens as t
    semi join passives on t.parse_id = passives.parse_id and t.head = passives.token
    inner join families as f on t.parse_id = f.parse_id and t.token = f.token
    inner join tokens as preposition
        on f.parse_id = preposition.parse_id and f.adposition = preposition.token
    where
        t.dep in ('obl', 'obl:arg') and t.pos != 'NUM'
        and $language || ' ' || preposition.lemma in (
            'en by', 'de von', 'nl door', 'af deur', 'da af', 'sv av', 'no av', 'nb av', 'nn av',
            'fr par', 'es por', 'pt por', 'gl por', 'ca per', 'it da', 'pl przez', 'bg от',
            'el από', 'id oleh'
        )
        and not (t.is_english and (
            regexp_full_match(
                t.lemma,
                '((mon|tues|wednes|thurs|fri|satur|sun|to|yester|mid)?day|noon|(mid|to)?night'
                || '|tomorrow|morning|evening|dawn|now|then|end|time|percent|%)'
            )
            or not f.is_modified and regexp_full_match(
                lower(t.form),
                '(accident|air|boat|bus|car|chance|e?mail|force|hand|mistake|phone|post|rail|sea'
                || '|train|january|february|march|july|september|october|november|december)'
            )
        ))
    group by t.parse_id, t.head
    having count(*) = 1
),

phrases as (
    select
        t.*,
        f.copula,
        t.dep = 'obl:agent' or agents.token is not null as is_agent,
        if(
            (t.relation in ('obl', 'nmod') and t.dep != 'nmod:poss') or f.copula is not null,
            f.adposition, null
        ) as adposition,
        case
            when t.dep in ('nsubj:pass', 'csubj:pass', 'aux:pass') then replace(t.dep, ':', '')
            when t.dep = 'acl:relcl' then 'relcl'
            when t.dep = 'compound:prt' then 'prt'
            when t.dep like '%:poss' or contains(t.morph, 'Poss=Yes') then 'poss'
            when
                t.relation in ('advmod', 'det') and (
                    regexp_matches(t.morph, '(Polarity|PronType)=Neg')
                    or t.lemma in (
                        select l.lemma from temp.batch_lists as l
                        where l.list = 'negator'
                    )
                ) then 'neg'
            when t.relation = 'mark' and t.pos = 'PART' then 'aux'
            when t.relation = 'root' then 'ROOT'
            when t.relation = 'obj' then 'dobj'
            when t.relation = 'iobj' then 'dative'
            when t.relation = 'obl' then 'npadvmod'
            when t.relation = 'flat' then 'compound'
            when t.relation in ('fixed', 'clf', 'goeswith', 'reparandum') then 'case'
            when t.relation in ('discourse', 'dislocated', 'list', 'orphan', 'vocative') then 'dep'
            else t.relation
        end as label
    from tokens as t
    left join families as f on t.parse_id = f.parse_id and t.token = f.token
    left join agents on t.parse_id = agents.parse_id and t.token = agents.token
)

select
    t.parse_id,
    t.token,
    t.sentence,
    t.form,
    t.lemma,
    t.pos,
    case
        when contains(t.morph, 'PronType=Rel') or contains(t.morph, 'Int,Rel') then 'WDT'
        when
            t.pos = 'PRON' and t.is_english and t.lemma in ('who', 'whom', 'which', 'that')
            then 'WDT'
        when t.is_english and t.tag not in ('', '_') and t.tag != t.pos then t.tag
        when t.relation = 'mark' and t.pos = 'PART' then 'TO'
        when t.pos = 'PROPN' then 'NNP'
        when t.pos = 'NOUN' then 'NN'
        when regexp_matches(t.morph, 'VerbForm=Ger|Tense=Pres.*VerbForm=Part') then 'VBG'
        when contains(t.morph, 'VerbForm=Part') then 'VBN'
        when contains(t.morph, 'VerbForm=Fin') then 'VBZ'
        else t.pos
    end as tag,
    case
        when t.token = parent.copula then parent.label
        when t.token = parent.adposition then if(parent.is_agent, 'agent', 'prep')
        when t.adposition is not null then 'pobj'
        when t.copula is not null then if(t.pos = 'ADJ', 'acomp', 'attr')
        when t.relation = 'fixed' and t.head = grandparent.adposition then 'pcomp'
        -- A complementiser can be left out, and adds nothing.
        when t.relation = 'mark' and parent.relation = 'ccomp' and not t.is_english then 'case'
        else t.label
    end as dep,
    case
        when t.token = parent.copula then parent.head
        when t.token = parent.adposition then coalesce(parent.copula, parent.head)
        when t.adposition is not null then t.adposition
        when t.copula is not null then t.copula
        when t.relation = 'cc' and parent.relation = 'conj' then parent.head
        when t.relation in ('nsubj', 'csubj', 'mark', 'aux', 'advcl', 'expl') or t.label = 'neg'
            then coalesce(parent.copula, t.head)
        else t.head
    end as head,
    t.entity,
    t.entity_start,
    t.relation = 'cop' as is_copula
from phrases as t
left join phrases as parent on t.parse_id = parent.parse_id and t.head = parent.token
left join phrases as grandparent
    on parent.parse_id = grandparent.parse_id and parent.head = grandparent.token
order by t.parse_id, t.token
