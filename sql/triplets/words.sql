-- One row is a token in a ClearNLP tree, rearranged so that no copula heads anything: its
-- predicate, or failing that its subject, takes its place.
with recursive tokens as (
    select
        t.* exclude (dep, head),
        coalesce(r.dep, t.dep) as dep,
        if(r.dep is null, t.head, r.head) as head
    from temp.batch_trees as t
    left join temp.repairs as r on t.parse_id = r.parse_id and t.token = r.token
),

copulas as (
    select
        be.parse_id,
        be.token,
        be.dep,
        be.head,
        min(x.token) filter (x.dep in ('nsubj', 'csubj')) as subject,
        coalesce(
            max(x.token) filter (x.dep in ('attr', 'acomp')),
            max(x.token) filter (x.dep in ('advmod', 'npadvmod') and x.token > be.token)
        ) as predicate,
        -- "The capital is Paris" says what "Paris is the capital" does.
        bool_or(x.dep = 'nsubj' and x.pos = 'NOUN') and bool_or(x.dep = 'attr' and x.pos = 'PROPN')
            as is_inverted,
        bool_or(x.dep in ('attr', 'acomp')) as has_complement,
        bool_or(x.dep = 'prep' and x.token > be.token) as has_preposition
    from tokens as be
    inner join tokens as x on be.parse_id = x.parse_id and be.token = x.head
    where be.is_copula and be.dep not in ('aux', 'auxpass')
    group by all
),

bypasses as (
    select
        *,
        case
            when is_inverted or (has_preposition and not has_complement) then subject
            else predicate
        end as stand_in
    from copulas
    where stand_in is not null
),

-- Each token with the link that it inherits if it stands in for a copula.
lifted as (
    select
        t.* exclude (dep, head),
        case
            when own.token is not null then 'cop'
            when t.token = b.stand_in then b.dep
            when t.token = b.predicate and b.is_inverted then 'nsubj'
            else t.dep
        end as dep,
        case
            when own.token is not null then own.stand_in
            when t.token = b.stand_in then b.head
            else t.head
        end as head
    from tokens as t
    left join bypasses as own on t.parse_id = own.parse_id and t.token = own.token
    left join bypasses as b on t.parse_id = b.parse_id and t.head = b.token
),

tree as (
    select
        t.* exclude (head),
        coalesce(b.stand_in, t.head) as head
    from lifted as t
    left join bypasses as b on t.parse_id = b.parse_id and t.head = b.token
),

-- Apart from the families, since an ordered aggregate is slow over many groups.
particles as (
    select
        tree.parse_id,
        tree.head as token,
        string_agg(tree.lemma, '_' order by tree.token) as particle
    from tree
    where tree.dep = 'prt'
    group by tree.parse_id, tree.head
),

families as (
    select
        tree.parse_id,
        tree.head as token,
        bool_or(tree.dep in ('auxpass', 'nsubjpass', 'csubjpass', 'agent')) as marked_passive,
        bool_or(tree.dep in ('aux', 'nsubj', 'dobj')) as marked_active
    from tree
    group by tree.parse_id, tree.head
),

participles as (
    select
        t.*,
        coalesce(f.marked_passive, false) as marked_passive,
        t.tag in ('VBN', 'VBD') and not coalesce(f.marked_active, false) as is_bare
    from tree as t
    left join families as f on t.parse_id = f.parse_id and t.token = f.token
    where t.pos in ('VERB', 'AUX')
),

-- In "was arrested and charged", the second verb is passive too.
passives as (
    select
        parse_id,
        token
    from participles
    where
        marked_passive
        or (is_bare and (dep = 'acl' or (tag = 'VBN' and dep in ('advcl', 'relcl', 'amod'))))
    union
    select
        v.parse_id,
        v.token
    from passives
    inner join participles as v on passives.parse_id = v.parse_id and passives.token = v.head
    where v.dep = 'conj' and v.is_bare
),

-- From each relative pronoun up to the clause that it opens.
climb as (
    select
        parse_id,
        token as pronoun,
        dep,
        head,
        0 as steps
    from tree
    where tag in ('WDT', 'WP', 'WP$') or (lemma = 'that' and dep in ('nsubj', 'nsubjpass', 'dobj'))
    union all
    select
        climb.parse_id,
        climb.pronoun,
        t.dep,
        t.head,
        climb.steps + 1 as steps
    from climb
    inner join tree as t on climb.parse_id = t.parse_id and climb.head = t.token
    where climb.dep != 'relcl' and climb.steps < 4
)

select
    t.parse_id,
    t.token,
    concat_ws('_', t.lemma, p.particle) as lemma,
    case
        when t.pos in ('NOUN', 'PROPN', 'NUM') then 'n'
        when t.pos in ('VERB', 'AUX') then 'v'
        when t.pos = 'ADJ' then 'a'
        when t.pos = 'ADV' then 'r'
    end as pos,
    t.tag,
    t.dep,
    t.head,
    climb.pronoun is null
    and t.pos != 'PUNCT' and regexp_matches(t.lemma, '[\pL\pN\p{Sc}%]')
    and t.dep not in (
        'punct', 'det', 'predet', 'aux', 'auxpass', 'cop', 'expl', 'prt', 'case', 'mark', 'cc',
        'preconj', 'prep', 'agent'
    )
    and not (t.pos in ('ADP', 'SCONJ') and t.dep in ('pcomp', 'dative', 'conj', 'quantmod'))
    and not (t.tag = 'WRB' and t.dep = 'advmod') as is_content,
    passives.token is not null as is_passive,
    climb.head as antecedent
from tree as t
left join particles as p on t.parse_id = p.parse_id and t.token = p.token
left join passives on t.parse_id = passives.parse_id and t.token = passives.token
left join climb on t.parse_id = climb.parse_id and t.token = climb.pronoun and climb.dep = 'relcl'
order by t.parse_id, t.token
