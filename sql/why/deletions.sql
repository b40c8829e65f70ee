-- One row is some tokens that can be deleted from a side: a subtree, a word alone, or a word
-- wherever it stands. A conjunct takes its conjunction along.
with words as (
    select
        *,
        if(dep = 'conj' and lag(dep) over sentences = 'cc', [token - 1], []) as conjunction
    from temp.editable_words
    window sentences as (partition by pair_key, side order by token)
)

select
    pair_key,
    side,
    token as head,
    conjunction || subtree as tokens,
    false as is_minor
from words
where len(subtree) > 1
union all
select
    pair_key,
    side,
    token as head,
    [token] as tokens,
    is_minor
from words
where is_word
union all
select
    pair_key,
    side,
    min(token) as head,
    list(token order by token) as tokens,
    bool_or(words.is_minor) as is_minor
from words
where is_word
group by pair_key, side, lower(form)
having count(*) > 1
order by all
