-- One row is a node that hangs under a non-factive word, however many clauses down.
with recursive unasserted as (
    select
        parse_id,
        dependent as node,
        head_lemma
    from temp.node_links
    where
        label in ('comp', 'of', 'with', 'whether', 'if')
        and head_lemma in (
            select l.lemma from temp.batch_lists as l
            where l.list = 'non_factive'
        )
        and (label = 'comp' or tag like 'V%')
    union
    select
        l.parse_id,
        l.dependent as node,
        u.head_lemma
    from unasserted as u
    inner join temp.node_links as l on u.parse_id = l.parse_id and u.node = l.head
    where l.label = 'comp'
)

select
    parse_id,
    node,
    min(head_lemma) as non_factive
from unasserted
group by all
