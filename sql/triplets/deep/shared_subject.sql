-- One row is the unspoken subject of a verb, taken from the verb above it: the earlier conjunct in
-- "Ann came and left", the control verb in "Ann tried to leave" or "Bob persuaded Ann to leave".
with subjectless as (
    select
        v.parse_id,
        v.token,
        v.dep,
        v.is_passive,
        if(v.dep = 'pcomp', parent.head, v.head) as governor
    from temp.batch_words as v
    inner join temp.batch_words as parent
        on v.parse_id = parent.parse_id and v.head = parent.token
    anti join temp.batch_words as own
        on
            v.parse_id = own.parse_id and v.token = own.head
            and own.dep in ('nsubj', 'nsubjpass', 'csubj', 'csubjpass', 'expl')
    where v.dep in ('conj', 'xcomp') or (v.dep in ('advcl', 'pcomp') and v.pos = 'v')
),

controllers as (
    select
        v.*,
        g.is_passive or (
            v.dep = 'xcomp'
            and g.lemma not in (
                select listed.lemma from temp.batch_lists as listed
                where listed.list = 'subject_control'
            )
            and (g.parse_id, g.token) in (
                select
                    o.parse_id,
                    o.head
                from temp.batch_words as o
                where o.dep = 'dobj'
            )
        ) as is_object
    from subjectless as v
    inner join temp.batch_words as g on v.parse_id = g.parse_id and v.governor = g.token
)

select
    c.parse_id,
    if(c.is_passive, 'obj', 'subj') as label,
    c.token as head,
    l.dependent,
    if(c.dep = 'conj', 'shared-subject', 'control') as rule
from controllers as c
inner join temp.batch_links as l
    on c.parse_id = l.parse_id and c.governor = l.head and l.label = if(c.is_object, 'obj', 'subj')
