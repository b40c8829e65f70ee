-- One row is an outcome whose confidence can be read as a probability.
select
    confidence,
    is_error,
    total,
    member
from temp.audit_outcomes
where confidence is not null and label is not null
qualify bool_and(confidence between 0 and 1) over ()
