-- One row is a token that follows the words of a bound, as in "more than 5" or, passing over a
-- currency sign, "over $5".
with earlier as (
    select
        parse_id,
        token,
        lag(lemma) over text as word,
        lag(lemma, 2) over text || '_' || word as phrase
    from temp.batch_trees
    where not regexp_matches(lemma, '\p{Sc}$')
    window text as (partition by parse_id order by token)
)

select
    p.parse_id,
    p.token,
    min(replace(l.list, 'bound_', '')) as bound
from earlier as p
inner join temp.batch_lists as l on l.lemma in (p.word, p.phrase)
where starts_with(l.list, 'bound_')
group by all
