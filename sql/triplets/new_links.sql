-- One row is a link that is not stored yet. found_links has the rows of each rule of one round.
select
    found.parse_id,
    found.label,
    found.head,
    found.dependent,
    min(found.rule) as rule
from temp.found_links as found
anti join temp.batch_links as known
    on
        found.parse_id = known.parse_id and found.label = known.label
        and found.head = known.head and found.dependent = known.dependent
where found.head != found.dependent
group by all
order by all
