-- One row is a pair of the audited dataset. `lot` puts the pairs in a fixed random order.
-- Parameters: $dataset.
select
    p.pair_id,
    p.position,
    p.task,
    p.text,
    p.hypothesis,
    p.gold,
    _store.likeness(p.text, p.hypothesis) as likeness,
    md5_number(p.pair_id || p.hypothesis) as lot
from pairs as p
where p.dataset = $dataset
