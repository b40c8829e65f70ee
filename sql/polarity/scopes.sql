-- One row is a token in the reach of an operator that reverses or flattens it. Each reach starts
-- at a root, and runs down the tree.
with recursive anchored as (
    select
        u.*,
        a.dep,
        a.head,
        -- "I wonder if" sets no condition.
        u.list = 'like_if' and a.dep = 'ccomp' and a.token > a.head as is_question
    from temp.operator_uses as u
    inner join temp.batch_trees as a on u.parse_id = a.parse_id and u.anchor = a.token
),

starts as (
    select
        *,
        if(is_question, 'flat', own) as effect,
        if(place = 'determiner', 'phrase', if(place = 'verb', 'complement', 'whole')) as reach,
        anchor as root
    from anchored
    where own != 'up'
    union all
    -- In "it is impossible to go", the infinitive hangs on the verb.
    select
        *,
        own as effect,
        'complement' as reach,
        head as root
    from anchored
    where list = 'like_refuse' and dep = 'acomp'
    union all
    select
        *,
        rest as effect,
        if(place = 'determiner' and dep like 'nsubj%', 'clause', 'predicate') as reach,
        if(place = 'adverb' and dep not in ('aux', 'auxpass'), anchor, head) as root
    from anchored
    where
        rest != 'up'
        and (place = 'adverb' or dep in ('nsubj', 'nsubjpass', 'dobj', 'attr', 'dative'))
),

descent as (
    select
        parse_id,
        first_token,
        last_token,
        phrase,
        list,
        is_negative,
        anchor,
        effect,
        reach,
        root,
        root as token
    from starts
    union all
    select
        d.* exclude (token),  -- noqa: RF02
        l.token
    from descent as d
    inner join temp.tree_links as l on d.parse_id = l.parse_id and d.token = l.head
    where
        not l.is_apart and l.token != d.anchor
        and not (d.reach = 'phrase' and l.dep = 'ccomp' and d.list != 'like_no')
        and (d.token != d.root or case d.reach
            when 'phrase'
                then
                    l.dep not in ('det', 'predet', 'nummod', 'appos')
                    and not l.has_own_determiner and l.token > d.last_token
            when 'clause' then l.token > d.anchor or l.dep in ('prep', 'npadvmod')
            when 'predicate'
                then
                    not l.has_own_tense and l.dep not in ('nsubj', 'nsubjpass', 'csubj', 'expl')
                    and (l.token > least(d.last_token, d.root) or l.dep in ('prep', 'npadvmod'))
            when 'complement'
                then
                    l.is_infinitive or (l.dep = 'prep' and l.lemma = 'from')
                    or (
                        d.list = 'like_deny'
                        and (l.dep in ('xcomp', 'ccomp', 'dobj', 'nsubjpass') or l.lemma = 'of')
                        -- Who avoids the dog may not avoid every dog.
                        and not l.is_definite
                    )
            else true
        end)
)

select
    parse_id,
    token,
    first_token as operator_token,
    phrase,
    list,
    reach,
    effect,
    is_negative,
    token = root as is_root
from descent
-- "Nobody" and "whoever" are their own noun.
where
    (token not between first_token and last_token or (reach = 'phrase' and token = root))
    and not (reach = 'complement' and token = root)
order by parse_id, token, operator_token
