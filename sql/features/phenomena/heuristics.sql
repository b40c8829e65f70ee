-- One row is a pair with one of the HANS heuristics: the text has all of the hypothesis's words, has
-- them in a row, or has them as a whole subtree.
with recursive words as materialized (
    select
        p.pair_key,
        p.text_parse = t.parse_id as in_text,
        p.hypothesis_parse = t.parse_id as in_hypothesis,
        t.token,
        t.head,
        t.dep,
        t.pos != 'PUNCT' as is_word,
        lower(t.form) as form
    from _store.batch_pairs as p
    inner join _store.measures as m on p.pair_key = m.pair_key
    cross join unnest(list_distinct([p.text_parse, p.hypothesis_parse])) as sides (parse_id)
    inner join _store.tokens as t on sides.parse_id = t.parse_id
    where m.overlap = 1
),

sentences as (
    select
        pair_key,
        string_agg(form, ' ' order by token) filter (in_text) as text,
        string_agg(form, ' ' order by token) filter (in_hypothesis) as hypothesis
    from words
    where is_word
    group by pair_key
),

subsequences as (
    select * from sentences
    where contains(' ' || text || ' ', ' ' || hypothesis || ' ')
),

-- A clause is taken without its subordinator, its later conjuncts and the adverbials before it.
subtrees as (
    select
        w.pair_key,
        w.token as top,
        w.token,
        depths.is_bare
    from words as w
    semi join subsequences as s on w.pair_key = s.pair_key
    cross join (values (true), (false)) as depths (is_bare)
    where w.in_text
    union all
    select
        s.pair_key,
        s.top,
        w.token,
        s.is_bare
    from subtrees as s
    inner join words as w on s.pair_key = w.pair_key and s.token = w.head and w.in_text
    where not (
        s.token = s.top and (
            w.dep = 'mark' or s.is_bare and (
                w.dep in ('cc', 'conj', 'advcl') or (w.dep in ('advmod', 'ccomp') and w.token < s.top)
            )
        )
    )
),

constituents as (
    select
        s.pair_key,
        string_agg(w.form, ' ' order by w.token) as phrase
    from subtrees as s
    inner join words as w on s.pair_key = w.pair_key and s.token = w.token and w.in_text
    where w.is_word
    group by s.pair_key, s.top, s.is_bare
)

select
    pair_key,
    'full_overlap' as name
from sentences
union all
select
    pair_key,
    'subsequence' as name
from subsequences
union all
select
    s.pair_key,
    'constituent' as name
from subsequences as s
semi join constituents as c on s.pair_key = c.pair_key and s.hypothesis = c.phrase
