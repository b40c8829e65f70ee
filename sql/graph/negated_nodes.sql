-- One row is a negated node with its negator: its own, that of its subject, object or modifier, or
-- "without".
with negators as (
    select lemma from temp.batch_lists
    where list = 'negator'
),

negations as (
    select
        parse_id,
        head as node,
        lemma
    from temp.node_links
    where
        label = 'neg'
        or (label in ('subj', 'obj', 'mod') and lemma in (select n.lemma from negators as n))
    union
    select
        argument.parse_id,
        argument.head as node,
        neg.lemma
    from temp.node_links as argument
    inner join temp.node_links as neg
        on argument.parse_id = neg.parse_id and argument.dependent = neg.head
    where argument.label in ('subj', 'obj', 'mod') and neg.label = 'neg' and neg.tag = 'DT'
    union
    select
        parse_id,
        dependent as node,
        label as lemma
    from temp.node_links
    where label = 'without'
)

select
    parse_id,
    node,
    min(lemma) as "negator"
from negations
group by all
-- Two negations cancel, but "neither ... nor" is one.
having count(distinct if(lemma = 'nor', 'neither', lemma)) % 2 = 1
