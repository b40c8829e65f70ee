-- One row is an edge on one side of a pair. With "roles" in $without, none has a role.
-- Parameters: optionally $without.
with sides as (
    select
        pair_key,
        unnest([false, true]) as in_hypothesis,
        unnest([text_parse, hypothesis_parse]) as parse_id
    from temp.batch_pairs
)

select
    s.pair_key,
    s.in_hypothesis,
    e.head,
    e.dependent,
    e.label,
    if(list_contains($without, 'roles'), null, e.role) as role
from sides as s
inner join _store.edges as e on s.parse_id = e.parse_id
order by all
