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
        max(tokens.token) filter (tokens.relation = 'case' and tokens.pos != 'PART') as adposition
    from tokens
    group by tokens.parse_id, tokens.head
),

phrases as (
    select
        t.*,
        f.copula,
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
        when t.token = parent.adposition then if(parent.dep = 'obl:agent', 'agent', 'prep')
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
