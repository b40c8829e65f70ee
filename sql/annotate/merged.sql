-- One row is what a pair's annotation becomes, with a fault if that cannot be. In `given`, a null
-- leaves a part as it is, and an empty string deletes it.
-- Parameters: $dataset_id.
with own as (
    select
        p.pair_key,
        p.pair_id,
        t.text,
        h.text as hypothesis,
        bool_and(p.gold != 'not_entailment') over () and bool_or(p.gold != 'entailment') over ()
            as has_three_labels
    from _store.pairs as p
    inner join _store.texts as t on p.text_id = t.text_id
    inner join _store.texts as h on p.hypothesis_id = h.text_id
    where p.dataset_id = $dataset_id
)

select
    given.pair_id,
    $dataset_id as dataset_id,
    own.pair_key,
    own.text,
    own.hypothesis,
    nullif(coalesce(given.gold, old.gold), '') as gold,
    nullif(coalesce(given.note, old.note), '') as note,
    case
        when own.pair_key is null then 'unknown'
        when given.text != own.text or given.hypothesis != own.hypothesis then 'other sentences'
        when given.gold = 'not_entailment' and own.has_three_labels then 'two-way'
    end as fault
from temp.given
left join own on given.pair_id = own.pair_id
left join _store.annotations as old on own.pair_key = old.pair_key
order by own.pair_key asc nulls first, given.pair_id asc
