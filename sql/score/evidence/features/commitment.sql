-- One row is a way in which the text does not commit to a predicate that the hypothesis asserts.
with recursive words as materialized (
    select * from _store.pair_words
),

listed as (
    select
        w.*,
        l.list
    from words as w
    inner join word_lists as l on w.lemma = l.lemma
),

negative as (
    select distinct pair_key from listed
    where side = 'text' and list in ('negator', 'downward')
),

-- Each later conjunct with the conjunction just before it.
conjuncts as (
    select
        later.pair_key,
        later.side,
        later.token,
        later.head,
        later.pos,
        coalesce(arg_max(w.lemma, w.token) filter (w.token < later.token), min(w.lemma)) as joiner
    from words as later
    inner join
        words as w
        on later.pair_key = w.pair_key and later.side = w.side and later.head = w.head
    where later.dep = 'conj' and w.dep = 'cc'
    group by all
),

-- A clause is marked by a word in it or just above it.
marks as (
    select
        w.pair_key,
        w.side,
        w.head as token,
        case
            when w.list = 'conditional' and w.dep = 'mark' then 'condition'
            when w.list = 'modal' and w.dep = 'aux' then 'modal'
            when w.list = 'hedge' and w.dep in ('advmod', 'intj') then 'hedge'
            when w.list = 'future' and w.dep = 'aux' then 'future'
        end as kind,
        w.form as cue
    from listed as w
    union all
    select
        clause.pair_key,
        clause.side,
        clause.head as token,
        'condition' as kind,
        w.form as cue
    from listed as w
    inner join words as clause
        on w.pair_key = clause.pair_key and w.side = clause.side and w.head = clause.token
    -- "Whether or not it rains, we go" does assert that we go.
    where
        w.list = 'conditional' and w.dep = 'mark' and clause.dep = 'advcl' and w.lemma != 'whether'
    union all
    select
        clause.pair_key,
        clause.side,
        clause.token,
        case
            -- A negation turns an implicative round: "did not fail to", "did not manage to".
            when w.list = 'negative_implicative' then if(negated.node is null, 'denial', null)
            when w.list = 'implicative' and clause.dep = 'xcomp' and negated.node is not null
                then 'denial'
            when w.list = 'non_factive' or (w.list = 'aiming' and clause.dep = 'xcomp')
                then 'belief'
            when w.list = 'reporting' then 'report'
        end as kind,
        w.form as cue
    from listed as w
    inner join words as clause
        on w.pair_key = clause.pair_key and w.side = clause.side and w.token = clause.head
    left join _store.nodes as negated
        on w.parse_id = negated.parse_id and w.token = negated.node and negated.negator is not null
    anti join word_lists as stronger
        on
            w.lemma = stronger.lemma
            and w.list = 'non_factive'
            and stronger.list = 'negative_implicative'
    where clause.dep in ('ccomp', 'xcomp', 'acl')
    union all
    select
        w.pair_key,
        w.side,
        e.dependent as token,
        'denial' as kind,
        w.form as cue
    from listed as w
    inner join _store.edges as e on w.parse_id = e.parse_id and w.token = e.head
    where w.list = 'preventive' and e.label = 'from'
    union all
    -- "Provided that" and "assuming" are parsed as verbs between the two clauses.
    select
        w.pair_key,
        w.side,
        unnest([clause.token, w.head]) as token,
        'condition' as kind,
        w.form as cue
    from words as w
    semi join word_lists as l on w.form = l.lemma and l.list = 'conditional'
    inner join words as clause
        on w.pair_key = clause.pair_key and w.side = clause.side and w.token = clause.head
    where w.dep in ('prep', 'advcl') and clause.dep in ('ccomp', 'pcomp') and clause.pos = 'v'
    union all
    -- The parser makes little of "in case", so it marks each verb of its sentence.
    select
        w.pair_key,
        w.side,
        verb.token,
        'condition' as kind,
        'in ' || w.form as cue
    from words as w
    inner join words as earlier on w.parse_id = earlier.parse_id and w.token = earlier.token + 1
    inner join
        words as verb
        on w.pair_key = verb.pair_key and w.side = verb.side and w.sentence = verb.sentence
    where earlier.form = 'in' and w.form = 'case' and verb.pos = 'v'
    union all
    select
        pair_key,
        side,
        unnest([token, head]) as token,
        'alternative' as kind,
        'or' as cue
    from conjuncts
    where joiner = 'or'
    union all
    select
        pair_key,
        side,
        head as token,
        'question' as kind,
        form as cue
    from words
    where form = '?'
),

-- It holds for the clause's complements and conjuncts too, except that "but" starts afresh.
unasserted as (
    select * from marks
    where kind is not null
    union
    select
        u.pair_key,
        u.side,
        w.token,
        u.kind,
        u.cue
    from unasserted as u
    inner join words as w on u.pair_key = w.pair_key and u.side = w.side and u.token = w.head
    anti join conjuncts as c
        on w.pair_key = c.pair_key and w.side = c.side and w.token = c.token and c.joiner = 'but'
    where w.dep in ('ccomp', 'xcomp') or (w.dep = 'conj' and u.kind != 'modal')
)

select
    s.pair_key,
    'under_' || u.kind as feature,
    1 as value,
    min(u.cue || ' ... ' || s.t.phrase) as words
from _store.run_supports as s
inner join unasserted as u on s.pair_key = u.pair_key and s.t.node = u.token and u.side = 'text'
anti join unasserted as own
    on
        s.pair_key = own.pair_key
        and s.h.node = own.token
        and own.side = 'hypothesis'
        and u.kind = own.kind
inner join words as verb
    on s.pair_key = verb.pair_key and s.h.node = verb.token and verb.side = 'hypothesis'
left join negative on s.pair_key = negative.pair_key
where
    s.support >= 0.7 and case u.kind
        -- "Not a car or a bike" does give "not a car".
        when 'alternative' then negative.pair_key is null
        when 'denial' then s.h.is_predicate and s.h.negator is null
        -- What is yet to happen may be told in the present tense, but not in the past.
        when 'future' then s.h.is_predicate and verb.tag = 'VBD'
        else s.h.is_predicate
    end
group by s.pair_key, feature
