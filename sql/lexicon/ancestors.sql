-- One row is a noun or verb synset with itself or a synset above it.
with recursive climb as (
    select
        synset_id,
        synset_id as ancestor_id,
        0 as distance
    from _store.synsets
    where pos in ('n', 'v')
    union
    select
        climb.synset_id,
        p.target_id as ancestor_id,
        climb.distance + 1 as distance
    from climb
    inner join _store.pointers as p on climb.ancestor_id = p.synset_id
    -- WordNet 3.0 has a cycle among its verbs. Its longest true chain has 19 steps.
    where p.relation in ('hypernym', 'instance_of') and climb.distance < 20
)

select
    synset_id,
    ancestor_id,
    min(distance) as distance
from climb
group by all
order by all
