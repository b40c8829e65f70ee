-- One row is a conflict between the sides: a failed graph check, he for she, or one unit for
-- another.
with
-- What differs only in its unit, or as buying does from selling, is no conflict.
excused as (
    select
        s.pair_key,
        s.h.phrase,
        if(s.how = 'converted', 'numeric', 'antonym') as name
    from temp.supported_nodes as s
    where s.how in ('converted', 'converse')
    union all
    -- Nor is "did not pay" one with "failed to pay".
    select
        s.pair_key,
        s.h.phrase,
        'negation' as name
    from temp.supported_nodes as s
    semi join temp.batch_lists as l on s.t.non_factive = l.lemma and l.list = 'negative_implicative'
    where s.h.negator is not null
    union all
    -- Or with "was kept from paying".
    select
        s.pair_key,
        s.h.phrase,
        'negation' as name
    from temp.supported_nodes as s
    semi join temp.marked_clauses as m
        on s.pair_key = m.pair_key and m.side = 'text' and s.t.node = m.token and m.kind = 'denial'
    where s.h.negator is not null
)

select
    c.pair_key,
    c.name,
    c.hypothesis_words || ' against ' || c.text_words as words
from temp.failed_checks as c
anti join excused as e
    on c.pair_key = e.pair_key and c.name = e.name and ends_with(c.hypothesis_words, e.phrase)
where c.name != 'factive'
union all
select
    s.pair_key,
    'antonym' as name,
    s.h.phrase || ' against ' || s.t.phrase as words
from temp.supported_nodes as s
where list_sort([s.h.lemma, s.t.lemma]) = ['he', 'she']
union all
select
    s.pair_key,
    'numeric' as name,
    s.h.phrase || ' against ' || s.t.phrase as words
from temp.supported_nodes as s
semi join temp.batch_lists as own on s.h.lemma = own.lemma and own.list = 'unit'
semi join temp.batch_lists as l on s.t.lemma = l.lemma and l.list = 'unit'
where not _store.is_supported(s.support)
