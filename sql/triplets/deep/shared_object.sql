-- One row is an object or agent that follows two coordinated verbs and belongs to both: "Ann wrote
-- and directed the film" gives (obj, write, film).
with coordinated as (
    select
        later.parse_id,
        earlier.token as first_verb,
        later.token as second_verb,
        later.is_passive
    from temp.batch_words as later
    inner join temp.batch_words as earlier
        on later.parse_id = earlier.parse_id and later.head = earlier.token
    anti join temp.batch_words as x
        on
            earlier.parse_id = x.parse_id and earlier.token = x.head and earlier.token < x.token
            and later.token > x.token and x.dep not in ('cc', 'punct', 'prt')
    where
        later.dep = 'conj' and later.pos = 'v' and earlier.pos = 'v'
        and later.is_passive = earlier.is_passive
        -- Further apart, the second verb has a subject or auxiliary of its own.
        and later.token - earlier.token <= 3
)

select
    c.parse_id,
    l.label,
    c.first_verb as head,
    l.dependent,
    'shared-object' as rule
from coordinated as c
inner join temp.batch_links as l
    on
        c.parse_id = l.parse_id
        and c.second_verb = l.head
        and l.label = if(c.is_passive, 'subj', 'obj')
where l.dependent > c.second_verb
