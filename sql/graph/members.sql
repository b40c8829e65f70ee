-- One row is a content word with the node that it belongs to. Names, numbers and WordNet
-- collocations collapse to one node, which bears the number of their head.
with words as (
    select
        w.*,
        t.sentence,
        lower(t.form) as form,
        case
            -- What joins the words of one number: "twenty-one", "two hundred and five".
            when
                lead(t.pos) over text = 'NUM' and lag(t.pos) over text = 'NUM'
                and not regexp_matches(lead(w.lemma) over text, '^\d')
                and (
                    (w.lemma = '-' and ends_with(lag(w.lemma) over text, 'ty'))
                    or (
                        w.lemma = 'and' and lag(w.lemma) over text in ('hundred', 'thousand')
                        and lag(w.lemma) over text is distinct from lead(w.lemma, 2) over text
                    )
                )
                then 'NUM'
            -- "$5m" is millions, and "5m" may be metres.
            when w.lemma in ('m', 'm.') and lag(t.pos) over text = 'NUM'
                then if(regexp_matches(lag(t.form, 2) over text, '\p{Sc}$'), 'NUM', 'NOUN')
            else t.pos
        end as universal_pos,
        if(
            t.entity in ('DATE', 'TIME', 'PERCENT', 'MONEY', 'QUANTITY', 'ORDINAL', 'CARDINAL'),
            null, t.entity_start
        ) as name_start
    from temp.batch_words as w
    inner join temp.batch_trees as t on w.parse_id = t.parse_id and w.token = t.token
    window text as (partition by w.parse_id order by w.token)
),

neighbours as (
    select
        *,
        case
            when name_start is not null then 'name'
            when universal_pos = 'NUM' then 'number'
            when universal_pos = 'PROPN' then 'proper noun'
        end as run_kind,
        coalesce(
            run_kind = lag(run_kind) over text and case run_kind
                when 'name' then name_start = lag(name_start) over text
                -- "92 million" is one number; "3 2004" in a date is two.
                when 'number' then not regexp_matches(lemma, '^\d')
                else lag(dep) over text = 'compound'
            end,
            false
        ) as continues,
        [form, lead(form, 1) over text, lead(form, 2) over text] as forms,
        [lemma, lead(lemma, 1) over text, lead(lemma, 2) over text] as lemmas
    from words
    window text as (partition by parse_id, sentence order by token)
),

phrases as (
    select
        n.parse_id,
        n.token as first_token,
        n.token + lengths.length - 1 as last_token,
        -- A noun phrase inflects its last word, a verb phrase its first.
        array_to_string(
            if(
                n.pos = 'v' and n.dep != 'amod',
                n.lemmas[1:1] || n.forms[2:lengths.length],
                n.forms[1:lengths.length - 1] || n.lemmas[lengths.length:lengths.length]
            ),
            '_'
        ) as lemma
    from neighbours as n
    cross join (values (2), (3)) as lengths (length)
    where n.is_content and n.lemmas[lengths.length] is not null
),

collocations as (
    select p.*
    from phrases as p
    semi join _store.senses as s on p.lemma = s.lemma
    inner join neighbours as n
        on p.parse_id = n.parse_id and n.token between p.first_token and p.last_token
    group by all
    having
        count(n.run_kind) = 0
        and arg_max(n.is_content, n.token)
        -- A clause is no collocation: "the cat slept" has nothing of "cat sleep".
        and count(*) filter (
            starts_with(n.dep, 'nsubj') and n.head between p.first_token and p.last_token
        ) = 0
        -- The words form one subtree.
        and count(*) filter (coalesce(n.head not between p.first_token and p.last_token, true)) = 1
),

-- Of two that overlap, the one that starts first wins, then the longer.
chosen as (
    select c.*
    from collocations as c
    anti join collocations as rival
        on
            c.parse_id = rival.parse_id and c.first_token <= rival.last_token
            and (rival.first_token, c.last_token) < (c.first_token, rival.last_token)
),

spans as (
    select
        n.*,
        c.lemma as collocation,
        coalesce(
            c.first_token,
            max(if(n.continues, 0, n.token)) over (partition by n.parse_id order by n.token)
        ) as span
    from neighbours as n
    left join chosen as c
        on n.parse_id = c.parse_id and n.token between c.first_token and c.last_token
),

tops as (
    select
        s.*,
        coalesce(parent.span != s.span, true) as is_top
    from spans as s
    left join spans as parent on s.parse_id = parent.parse_id and s.head = parent.token
    where s.is_content and s.dep != 'neg'
),

heads as (
    select
        parse_id,
        span,
        coalesce(max(token) filter (is_top), max(token)) as node
    from tops
    group by all
)

select
    t.parse_id,
    t.token,
    t.collocation,
    heads.node
from tops as t
inner join heads on t.parse_id = heads.parse_id and t.span = heads.span
order by t.parse_id, t.token
