-- The one row says where the verdicts of $author on a dataset came from: the hub's commits, if any
-- is known, and how many of them were computed in float32 because bfloat16 failed.
-- Parameters: $author, $dataset_id.
with pairs_of_dataset as (
    select
        text_id,
        hypothesis_id
    from _store.pairs
    where dataset_id = $dataset_id
),

own as (
    select
        v.is_widened,
        v.hub_commit,
        coalesce(v.hub_commit, 'unrecorded') as shown
    from _store.verdicts as v
    semi join pairs_of_dataset as p on v.text_id = p.text_id and v.hypothesis_id = p.hypothesis_id
    where v.author = $author
)

select
    if(count(hub_commit) > 0, string_agg(distinct shown, '+' order by shown), null) as commits,
    count(*) filter (is_widened) as widened
from own
