-- One row is a clause that a cue in it, or just above it, marks as not asserted, with the kind of
-- mark.
with listed as (
    select
        w.*,
        l.list
    from temp.pair_words as w
    inner join temp.batch_lists as l on w.lemma = l.lemma
),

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
    inner join temp.pair_words as clause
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
            when w.list = 'negative_implicative'
                then if(negated.node is null and factive.lemma is null, 'denial', null)
            when w.list = 'implicative' and clause.dep = 'xcomp' and negated.node is not null
                then 'denial'
            when w.list = 'non_factive' or (w.list = 'aiming' and clause.dep = 'xcomp')
                then 'belief'
            when w.list = 'reporting' then 'report'
            when w.list = 'ceasing' and clause.tag = 'VBG' and negated.node is null then 'ending'
            when w.list = 'obliging' and clause.dep = 'xcomp' and w.tag in ('VBP', 'VBZ', 'VBN')
                then 'modal'
        end as kind,
        w.form as cue
    from listed as w
    inner join temp.pair_words as clause
        on w.pair_key = clause.pair_key and w.side = clause.side and w.token = clause.head
    left join _store.nodes as negated
        on w.parse_id = negated.parse_id and w.token = negated.node and negated.negator is not null
    -- "Forgot that" is not "forgot to".
    left join temp.batch_lists as factive
        on w.lemma = factive.lemma and factive.list = 'factive' and clause.dep = 'ccomp'
    anti join temp.batch_lists as stronger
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
    from temp.pair_words as w
    semi join temp.batch_lists as l on w.form = l.lemma and l.list = 'conditional'
    inner join temp.pair_words as clause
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
    from temp.pair_words as w
    inner join temp.pair_words as earlier
        on w.parse_id = earlier.parse_id and w.token = earlier.token + 1
    inner join temp.pair_words as verb
        on w.pair_key = verb.pair_key and w.side = verb.side and w.sentence = verb.sentence
    where earlier.form = 'in' and w.form = 'case' and verb.pos = 'v'
    union all
    select
        pair_key,
        side,
        unnest([token, head]) as token,
        'alternative' as kind,
        'or' as cue
    from temp.conjuncts
    where joiner = 'or'
    union all
    -- Who asks why or when does take the rest for granted.
    select
        w.pair_key,
        w.side,
        w.head as token,
        'question' as kind,
        w.form as cue
    from temp.pair_words as w
    anti join temp.pair_words as wh
        on
            w.pair_key = wh.pair_key and w.side = wh.side and w.head = wh.head
            and wh.form in ('why', 'when', 'where')
    where w.form = '?'
    union all by name
    select * from temp.implied_marks  -- noqa: AM04
    union all by name
    select
        *,  -- noqa: AM04
        'past' as kind
    from temp.past_marks
)

select
    pair_key,
    side,
    token,
    kind,
    cue
from marks
where kind is not null
