-- One row is a labelled pair. Its `class` is its gold label, two-way if any label is.
-- Parameters: $dataset.
with labels as (
    select if(_store.is_three_way(gold), 3, 2) as classes from temp.audit_pairs
)

select
    p.pair_id,
    p.position,
    p.task,
    p.gold,
    _store.counted_as(p.gold, labels.classes) as class,
    f.overlap,
    f.text_length,
    f.hypothesis_length,
    f.text_length_band,
    f.hypothesis_length_band
from temp.audit_pairs as p
cross join labels
inner join pair_features as f on f.dataset = $dataset and p.pair_id = f.pair_id
where p.gold is not null
