-- One row is a pair with one of the HANS heuristics: the text has all of the hypothesis's words,
-- has them in a row, or has them as a whole subtree.
with recursive words as (
    select
        p.pair_key,
        p.text_parse = t.parse_id as in_text,
        p.hypothesis_parse = t.parse_id as in_hypothesis,
        t.token,
        t.head,
        t.dep,
        t.pos != 'PUNCT' as is_word,
        lower(t.form) as form
    from temp.batch_pairs as p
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

-- A word's subtree is tried whole, from its subject on, and also without the clauses that follow.
-- Cutting at the subject drops "if", "in case" or "whether or not", however they were parsed.
branches as (
    select
        w.pair_key,
        w.token,
        w.head,
        case
            when w.dep = 'mark' or w.token < min(w.token) filter (
                w.dep in ('nsubj', 'nsubjpass', 'csubj', 'expl')
            ) over (partition by w.pair_key, w.head) then 1
            when w.dep in ('cc', 'conj', 'advcl') then 2
            else 3
        end as cut_from
    from words as w
    semi join subsequences as s on w.pair_key = s.pair_key
    where w.in_text
),

subtrees as (
    select
        b.pair_key,
        b.token as top,
        b.token,
        cuts.cut
    from branches as b
    cross join (values (0), (1), (2)) as cuts (cut)
    union all
    select
        s.pair_key,
        s.top,
        b.token,
        s.cut
    from subtrees as s
    inner join branches as b on s.pair_key = b.pair_key and s.token = b.head
    where s.token != s.top or s.cut < b.cut_from
),

constituents as (
    select
        s.pair_key,
        string_agg(w.form, ' ' order by w.token) as phrase
    from subtrees as s
    inner join words as w on s.pair_key = w.pair_key and s.token = w.token and w.in_text
    where w.is_word
    group by s.pair_key, s.top, s.cut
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
