-- One row is something by which the explorer can find a pair that it lists: a filter's name with a
-- value, and the system if it holds for one only. $fields maps each field to its separator.
-- Parameters: $dataset, $pair_ids, $systems, $fields.
with fields as (
    select
        unnest(json_keys($fields::json)) as field,
        unnest(json_extract_string($fields::json, '$.*')) as separator
),

tags as (
    select
        dataset,
        pair_id,
        unnest(['rewrite', 'parent']) as name,
        unnest([kind, parent_pair_id]) as value,
        null::varchar as system
    from rewrites
    union all
    select
        dataset,
        pair_id,
        'failed' as name,
        kind as value,
        system
    from rewrite_results
    where failed
    union all
    select
        dataset,
        pair_id,
        'overruled' as name,
        kind as value,
        system
    from overrulings
    union all
    select
        dataset,
        pair_id,
        'examined' as name,
        if(bool_or(label != original_label), 'flipped', 'firm') as value,
        system
    from _store.what_if_edits
    group by dataset, pair_id, system
    union all
    select
        p.dataset,
        p.pair_id,
        'field:' || f.field as name,
        unnest(_store.tags(p.meta ->> ('$.' || to_json(f.field)), f.separator)) as value,
        null as system
    from pairs as p
    cross join fields as f
)

select
    pair_id,
    name,
    value,
    system
from tags
where
    dataset = $dataset
    and pair_id in (select unnest($pair_ids::varchar[]))
    and coalesce(list_contains($systems::varchar[], system), true)
order by pair_id, name, value, system
