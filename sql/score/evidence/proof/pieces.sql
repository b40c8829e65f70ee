-- One row is a phrase that only one side has, by its topmost word, w. It is closed if no word with
-- a counterpart hangs on it, and otherwise `below` has their labels.
with recursive members as (
    select
        w.pair_key,
        w.side,
        w.token as root,
        w.token,
        w.lemma,
        w.dep
    from temp.partnered_words as w
    anti join temp.partnered_words as above
        on
            w.pair_key = above.pair_key and w.side = above.side and w.head = above.token
            and above.is_free
    where w.is_free and w.dep != 'cc'
    union all
    select
        m.pair_key,
        m.side,
        m.root,
        w.token,
        w.lemma,
        w.dep
    from members as m
    inner join temp.partnered_words as w
        on m.pair_key = w.pair_key and m.side = w.side and m.token = w.head
    where w.is_free
),

partnered as (
    select * from temp.partnered_words
    where partner is not null
),

shapes as (
    select
        m.pair_key,
        m.side,
        m.root,
        list(distinct m.token) as tokens,
        count(distinct m.token) as size,
        bool_or(m.dep in ('nsubj', 'nsubjpass', 'ccomp', 'pobj')) as has_parts,
        coalesce(list(distinct w.dep) filter (w.dep is not null), []) as below,
        -- The words that a clause with a counterpart is the complement of.
        list(m.lemma) filter (w.dep in ('ccomp', 'xcomp', 'pcomp', 'csubj')) as governors,
        min(w.token) filter (w.dep = 'conj') as next_conjunct
    from members as m
    left join partnered as w on m.pair_key = w.pair_key and m.side = w.side and m.token = w.head
    group by all
),

-- As written, with the words that were passed over, and less those that have a counterpart.
phrases as (
    select
        s.pair_key,
        s.side,
        s.root,
        string_agg(t.form, ' ' order by t.token) as phrase
    from shapes as s
    inner join temp.batch_pairs as p on s.pair_key = p.pair_key
    inner join _store.tokens as t
        on
            if(s.side = 'text', p.text_parse, p.hypothesis_parse) = t.parse_id
            and t.token between list_min(s.tokens) and list_max(s.tokens)
    left join partnered as w on s.pair_key = w.pair_key and s.side = w.side and t.token = w.token
    where w.token is null
    group by all
)

select
    s.* exclude (root),  -- noqa: RF02
    w,  -- noqa: RF02
    if(
        s.size = 1, w.written,
        regexp_replace(p.phrase, ' ([,.;:!?]|[''’]\pL|n[''’]t\b)|( (-) )', '\1\3', 'g')
    ) as phrase
from shapes as s
inner join phrases as p on s.pair_key = p.pair_key and s.side = p.side and s.root = p.root
inner join temp.partnered_words as w
    on s.pair_key = w.pair_key and s.side = w.side and s.root = w.token
