-- One row is a triplet of a claim. The claims are all the texts of a scratch database.
select
    p.text_id as claim,
    t.label,
    t.head,
    t.dependent
from _store.triplets as t
inner join _store.parses as p on t.parse_id = p.parse_id
order by all
