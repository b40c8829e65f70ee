-- One row is what a pair's annotation becomes, with a fault if that cannot be. In `given`, a null
-- leaves a part as it is, and an empty string deletes it. Its seen_ columns are what the author of
-- a mark saw. A mark that changes a pair is refused if that holds what they neither saw nor want.
-- `withdrawn` has a digest of each part that is deleted or overwritten.
-- Parameters: $dataset_id, $has_answers, $may_return (whether what was withdrawn may come back).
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

earlier as (
    select
        pair_key,
        list(digest) as digests
    from _store.withdrawals
    group by pair_key
),

-- Spans make an answer unsupported, and go when that label goes.
merged as (
    select
        placed.*,
        own.pair_key,
        own.text as own_text,
        own.hypothesis as own_hypothesis,
        own.original_gold,
        earlier.digests,
        coalesce(old.gold, '') as old_gold,
        coalesce(old.note, '') as old_note,
        coalesce(old.spans, '') as old_spans,
        case
            when placed.spans != ''
                then coalesce(
                    nullif(placed.gold, ''),
                    nullif(coalesce(old.gold, own.original_gold), 'entailment'),
                    'not_entailment'
                )
            else coalesce(placed.gold, old_gold)
        end as new_gold,
        coalesce(placed.note, old_note) as new_note,
        if(new_gold in ('', 'entailment'), '', coalesce(placed.spans, old_spans)) as new_spans
    from placed
    left join own on placed.pair_id = own.pair_id
    left join _store.annotations as old on own.pair_key = old.pair_key
    left join earlier on own.pair_key = earlier.pair_key
),

compared as (
    select
        *,
        list_filter(
            [('gold', old_gold, new_gold), ('note', old_note, new_note), ('spans', old_spans, new_spans)],  -- noqa: LT05
            lambda part: part[2] != part[3]
        ) as changes
    from merged
)

select
    pair_id,
    $dataset_id as dataset_id,
    pair_key,
    own_text as text,
    own_hypothesis as hypothesis,
    nullif(new_gold, '') as gold,
    nullif(new_note, '') as note,
    nullif(new_spans, '') as spans,
    original_gold,
    old_gold,
    old_note,
    old_spans,
    list_transform(
        list_filter(changes, lambda part: part[2] != ''),
        lambda part: md5(own_hypothesis || part[1] || part[2])
    ) as withdrawn,
    case
        when pair_key is null then 'unknown'
        when
            not _store.same_words(compared.text, own_text)
            or not _store.same_words(compared.hypothesis, own_hypothesis)
            then 'other sentences'
        when count(*) over (partition by pair_key) > 1 then 'twice'
        when len(changes) = 0 then null
        when
            seen_original_gold != coalesce(original_gold, '')
            or old_gold not in (seen_gold, coalesce(compared.gold, seen_gold))
            or old_note not in (seen_note, coalesce(compared.note, seen_note))
            then 'changed'
        when seen_gold is not null and old_spans not in ('', new_spans) then 'unseen spans'
        when
            not $may_return and list_has_any(digests, list_transform(
                list_filter(changes, lambda part: part[2] in ('', original_gold)),
                lambda part: md5(own_hypothesis || part[1] || part[3])
            ))
            then 'withdrawn'
        when
            compared.gold = 'not_entailment' and not $has_answers
            and (select _store.is_three_way(own.original_gold) from own)
            then 'two-way'
    end as fault
from compared
order by pair_key asc nulls first, pair_id asc
