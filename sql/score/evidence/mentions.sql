-- One row is a text node with a mention of what it refers to: itself, the same word, part of its
-- name, an apposition or predicate noun, a pronoun, or the group that it is an example of.
with nodes as (
    select
        n.pair_key,
        n.node,
        n.lemma,
        n.head_lemma,
        n.parts,
        n.pos,
        n.class,
        w.tag
    from temp.pair_nodes as n
    inner join _store.words as w on n.parse_id = w.parse_id and n.node = w.token
    where not n.in_hypothesis
),

-- A pronoun stands for the nearest earlier subject that it agrees with.
pronouns as (
    select
        p.pair_key,
        p.node,
        max(n.node) as antecedent
    from nodes as p
    inner join nodes as n on p.pair_key = n.pair_key and p.node > n.node
    semi join temp.pair_text_edges as e
        on n.pair_key = e.pair_key and n.node = e.dependent and e.label = 'subj'
    where
        n.pos = 'n' and p.tag in ('PRP', 'PRP$') and case
            when
                p.lemma in ('he', 'she', 'his', 'her')
                then n.class in ('person', 'name') or n.tag = 'NN'
            when p.lemma in ('it', 'its') then n.class != 'person' and n.tag in ('NN', 'NNP')
            when
                p.lemma in ('they', 'their')
                then n.tag in ('NNS', 'NNPS') or n.class = 'organisation'
            else false
        end
    group by all
)

select
    a.pair_key,
    a.node,
    b.node as mention
from nodes as a
inner join nodes as b on a.pair_key = b.pair_key and a.head_lemma = b.head_lemma
where
    a.lemma = b.lemma
    or (a.tag = 'NNP' and (list_has_all(a.parts, b.parts) or list_has_all(b.parts, a.parts)))
union
select
    pair_key,
    unnest([head, dependent]) as node,
    unnest([dependent, head]) as mention
from temp.pair_text_edges
where label = 'subj' and head_pos = 'n'
union
select
    pair_key,
    antecedent as node,
    node as mention
from pronouns
union
select
    e.pair_key,
    e.dependent as node,
    e.head as mention
from temp.pair_text_edges as e
semi join temp.batch_lists as l on e.label = l.lemma and l.list = 'exemplifying'
where e.head_pos = 'n'
