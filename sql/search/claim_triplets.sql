-- One row is a triplet of a claim. The claims are the first texts of a scratch database.
-- Parameters: $claims (how many).
select
    p.text_id as claim,
    t.label,
    t.head,
    t.dependent
from _store.triplets as t
inner join _store.parses as p on t.parse_id = p.parse_id
where p.text_id <= $claims
order by all
