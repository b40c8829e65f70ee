-- One row is a clause or predicate under its governor, labelled by its subordinator if it has one
-- that cannot be left out: "left because it rained" gives (because, leave, rain).
with subordinators as (
    select
        parse_id,
        head as clause,
        string_agg(lemma, '_' order by token) as label
    from temp.batch_words
    where (dep = 'mark' and lemma != 'that') or (dep = 'advmod' and tag = 'WRB')
    group by all
),

infinitives as (
    select distinct
        parse_id,
        head as clause
    from temp.batch_words
    where tag = 'TO'
)

select
    w.parse_id,
    coalesce(s.label, if(w.dep in ('advcl', 'parataxis'), 'mod', 'comp')) as label,
    w.head,
    w.token as dependent,
    if(s.label is null, 'clause', 'subordinator') as rule
from temp.batch_words as w
left join subordinators as s on w.parse_id = s.parse_id and w.token = s.clause
left join infinitives as i on w.parse_id = i.parse_id and w.token = i.clause
where
    w.dep in ('ccomp', 'xcomp', 'advcl', 'parataxis', 'attr', 'acomp', 'oprd')
    or (w.dep in ('acl', 'relcl') and coalesce(s.clause, i.clause) is not null)
    or (w.dep = 'acl' and w.tag not in ('VBN', 'VBG') and not w.is_passive)
