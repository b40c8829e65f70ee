-- One row is a field that some pair has in its meta.
select distinct unnest(json_keys(meta)) as field
from _store.pairs
order by field
