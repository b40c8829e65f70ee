-- One row is an edge between two nodes, with the PropBank-style role that it stands for, if any.
with linked as (
    select distinct
        l.parse_id,
        h.node as head,
        d.node as dependent,
        l.label,
        l.rule in ('preposition', 'dative') as is_oblique
    from temp.batch_links as l
    inner join temp.batch_members as h on l.parse_id = h.parse_id and l.head = h.token
    inner join temp.batch_members as d on l.parse_id = d.parse_id and l.dependent = d.token
    where h.node != d.node
),

lists as (
    select
        list(lemma) filter (list = 'unaccusative') as unaccusative,
        list(lemma) filter (list = 'place_preposition') as place_prepositions
    from temp.batch_lists
),

sense as (
    select s.lemma
    from _store.senses as s
    inner join _store.synsets as y on s.synset_id = y.synset_id
    where s.rank = 1 and y.category = 'noun.location'
)

select
    e.parse_id,
    e.head,
    e.dependent,
    e.label,
    min(case
        when (e.is_oblique or (e.label = 'mod' and h.is_predicate)) and d.entity in ('DATE', 'TIME')
            then 'temporal'
        when
            e.is_oblique and list_contains(lists.place_prepositions, e.label)
            and (d.class = 'place' or sense.lemma is not null)
            then 'locative'
        when h.pos != 'v' then null
        -- What sinks is what somebody sinks: "the ship sank" has no agent.
        when
            e.label = 'subj' and list_contains(lists.unaccusative, h.lemma)
            and transitive.head is null
            then 'ARG1'
        when e.label = 'subj' then 'ARG0'
        when e.label = 'obj' or (e.label = 'comp' and transitive.head is null) then 'ARG1'
        when e.label in ('comp', 'to', 'into', 'as', 'from') then 'ARG2'
    end) as role
from linked as e
inner join temp.batch_nodes as h on e.parse_id = h.parse_id and e.head = h.node
inner join temp.batch_nodes as d on e.parse_id = d.parse_id and e.dependent = d.node
cross join lists
left join linked as transitive
    on e.parse_id = transitive.parse_id and e.head = transitive.head and transitive.label = 'obj'
left join sense on d.lemma = sense.lemma
group by e.parse_id, e.head, e.dependent, e.label
order by all
