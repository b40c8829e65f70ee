-- One row is some tokens that can be deleted from a side: a subtree, a word alone, or a word
-- wherever it stands. A conjunct takes its conjunction along. A deletion `is_grammatical` if it
-- takes whole phrases that the sentence can do without.
with words as (
    select
        w.*,  -- noqa: AM04
        o.token is not null as is_optional,
        if(cc.token is null, w.subtree, [cc.token] || w.subtree) as phrase
    from temp.editable_words as w
    left join temp.optional_words as o
        on w.pair_key = o.pair_key and w.side = o.side and w.token = o.token
    left join temp.editable_words as cc
        on
            w.pair_key = cc.pair_key and w.side = cc.side and cc.token = w.subtree[1] - 1
            and w.dep = 'conj' and cc.dep = 'cc'
)

select
    pair_key,
    side,
    token as head,
    is_optional as is_grammatical,
    phrase as tokens,
    false as is_minor
from words
where len(phrase) > 1
union all
select
    pair_key,
    side,
    token as head,
    is_optional and len(phrase) = 1 as is_grammatical,
    [token] as tokens,
    is_minor
from words
where is_word
union all
select
    pair_key,
    side,
    min(token) as head,
    bool_and(is_optional and len(phrase) = 1) as is_grammatical,
    list(token order by token) as tokens,
    bool_or(words.is_minor) as is_minor
from words
where is_word
group by pair_key, side, lower(form)
having count(*) > 1
order by pair_key asc, side asc, head asc, is_grammatical desc, tokens asc
