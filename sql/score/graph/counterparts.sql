-- One row is a hypothesis node, h, with the text's node, t, that the checks compare it with.
-- Any verb matches by part of speech, so such a match counts only if $weak_matches, and gives way
-- to the predicate that the text has for the verb's subject or object.
-- Parameters: $weak_matches.
with weak as (
    select *  -- noqa: AM04
    from temp.aligned_nodes as a
    where $weak_matches and a.relation = 'pos' and a.h.is_predicate
),

governors as (
    select
        verb.pair_key,
        verb.h.node,
        governor,  -- noqa: RF02
        governor.node = verb.t.node as is_mapped,
        count(*) as arguments
    from weak as verb
    inner join _store.edges as own on verb.h.parse_id = own.parse_id and verb.h.node = own.head
    inner join temp.aligned_nodes as argument
        on verb.pair_key = argument.pair_key and own.dependent = argument.h.node
    inner join _store.edges as e
        on argument.t.parse_id = e.parse_id and argument.t.node = e.dependent
    inner join _store.nodes as governor on e.parse_id = governor.parse_id and e.head = governor.node
    where
        own.label in ('subj', 'obj') and e.label in ('subj', 'obj')
        and argument.relation != 'pos' and governor.is_predicate
    group by all
),

nearest as (
    select
        g.pair_key,
        g.node,
        arg_max(g.governor, (g.is_mapped, g.arguments, -g.governor.node)) as governor
    from governors as g
    group by all
)

select
    pair_key,
    relation,
    h,
    t,
    $weak_matches and relation in ('resnik', 'embedding', 'lsa') as is_weak
from temp.aligned_nodes
where relation not in ('pos', 'none')
union all
select
    weak.pair_key,
    weak.relation,
    weak.h,
    coalesce(nearest.governor, weak.t) as t,
    true as is_weak
from weak
left join nearest on weak.pair_key = nearest.pair_key and weak.h.node = nearest.node
