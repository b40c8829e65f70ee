-- One row is what a pair's annotation becomes, with a fault if that cannot be. In `given`, a null
-- leaves a part as it is, and an empty string deletes it. Its seen_ columns are what the author of
-- a mark saw. A mark that changes a pair is refused if that holds what they neither saw nor want.
-- Parameters: $dataset_id.
with own as (
    select
        p.pair_key,
        p.pair_id,
        p.gold as original_gold,
        t.text,
        h.text as hypothesis
    from _store.pairs as p
    inner join _store.texts as t on p.text_id = t.text_id
    inner join _store.texts as h on p.hypothesis_id = h.text_id
    where p.dataset_id = $dataset_id
),

alone as (
    select
        text,
        hypothesis,
        min(pair_id) as pair_id
    from own
    group by text, hypothesis
    having count(*) = 1
),

-- A mark follows its sentences to another id, if only one pair has them.
placed as (
    select
        given.* exclude (pair_id),
        coalesce(if(given.seen_gold is null, null, alone.pair_id), given.pair_id) as pair_id
    from temp.given
    left join alone on given.text = alone.text and given.hypothesis = alone.hypothesis
),

merged as (
    select
        placed.*,
        own.pair_key,
        own.text as own_text,
        own.hypothesis as own_hypothesis,
        own.original_gold,
        coalesce(old.gold, '') as old_gold,
        coalesce(old.note, '') as old_note,
        coalesce(placed.gold, old_gold) as new_gold,
        coalesce(placed.note, old_note) as new_note
    from placed
    left join own on placed.pair_id = own.pair_id
    left join _store.annotations as old on own.pair_key = old.pair_key
)

select
    pair_id,
    $dataset_id as dataset_id,
    pair_key,
    own_text as text,
    own_hypothesis as hypothesis,
    nullif(new_gold, '') as gold,
    nullif(new_note, '') as note,
    original_gold,
    old_gold,
    old_note,
    case
        when pair_key is null then 'unknown'
        when merged.text != own_text or merged.hypothesis != own_hypothesis then 'other sentences'
        when count(*) over (partition by pair_key) > 1 then 'twice'
        when new_gold = old_gold and new_note = old_note then null
        when
            seen_original_gold != coalesce(original_gold, '')
            or old_gold not in (seen_gold, coalesce(merged.gold, seen_gold))
            or old_note not in (seen_note, coalesce(merged.note, seen_note))
            then 'changed'
        when
            merged.gold = 'not_entailment'
            and (select _store.is_three_way(own.original_gold) from own)
            then 'two-way'
    end as fault
from merged
order by pair_key asc nulls first, pair_id asc
