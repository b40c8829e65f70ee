-- One row is a text node with a mention of what it refers to: itself, the same word, part of its
-- name, an apposition or predicate noun, a pronoun, the group that it is an example of, or an
-- amount of it.
with nodes as (
    select
        n.pair_key,
        n.node,
        n.lemma,
        n.head_lemma,
        n.parts,
        n.pos,
        n.class,
        w.tag,
        w.head,
        g.gender
    from temp.pair_nodes as n
    inner join _store.words as w on n.parse_id = w.parse_id and n.node = w.token
    left join temp.genders as g
        on n.pair_key = g.pair_key and n.node = g.node and n.in_hypothesis = g.in_hypothesis
    where not n.in_hypothesis
),

arguments as (
    select
        pair_key,
        dependent as node,
        bool_or(label = 'subj') as is_subject
    from temp.pair_text_edges
    where label != 'mod' and dependent_pos = 'n'
    group by all
),

-- A pronoun stands for the nearest earlier subject that it agrees with, or else for the nearest
-- other noun that does. In "Tom met him", it is not Tom.
pronouns as (
    select
        p.pair_key,
        p.node,
        arg_max(n.node, (a.is_subject, n.node)) as antecedent
    from nodes as p
    inner join nodes as n on p.pair_key = n.pair_key and p.node > n.node
    inner join arguments as a on n.pair_key = a.pair_key and n.node = a.node
    where
        p.tag in ('PRP', 'PRP$') and p.head is distinct from n.head
        and _store.stands_for(p.lemma, p.gender, n.gender, n.class, n.tag, a.is_subject)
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
union
select
    e.pair_key,
    e.dependent as node,
    e.head as mention
from temp.pair_text_edges as e
inner join nodes as n on e.pair_key = n.pair_key and e.head = n.node
semi join temp.batch_lists as l on n.head_lemma = l.lemma and l.list in ('amount', 'quantifier')
where e.label = 'of'
