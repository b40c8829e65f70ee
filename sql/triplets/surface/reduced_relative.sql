-- One row is the noun that a clause without a relative pronoun modifies, in its role there:
-- "the firm bought by Yahoo" and "the firm Yahoo bought" both give (obj, buy, firm).
with clauses as (
    select
        v.parse_id,
        v.token,
        v.head,
        v.dep,
        v.tag,
        v.is_passive,
        count(x.token) filter (x.dep in ('nsubj', 'nsubjpass')) > 0 as has_subject,
        count(x.token) filter (x.dep in ('dobj', 'ccomp', 'xcomp') or x.tag like 'W%') > 0
            as is_saturated
    from temp.batch_words as v
    left join temp.batch_words as x on v.parse_id = x.parse_id and v.token = x.head
    where v.dep in ('acl', 'relcl') and v.pos = 'v'
    group by all
)

select
    c.parse_id,
    if(c.is_passive or c.has_subject, 'obj', 'subj') as label,
    c.token as head,
    c.head as dependent,
    'reduced-relative' as rule
from clauses as c
where if(
    c.has_subject,
    c.dep = 'relcl' and not c.is_saturated and not c.is_passive and not exists (
        select 1 from temp.batch_words as pronoun
        where pronoun.parse_id = c.parse_id and pronoun.antecedent = c.head
    ),
    c.is_passive or c.tag = 'VBG'
)
