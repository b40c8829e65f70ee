-- One row is a pair as the hypothesis-only baseline sees it. Pairs of one text share a fold.
-- Parameters: $dataset, $folds.
with words as (
    select
        pair_id,
        list(lower(form) order by token) as words
    from tokens
    where dataset = $dataset and side = 'hypothesis'
    group by pair_id
)

select
    k.pair_key,
    l.class,
    coalesce(w.words, []) as words,
    dense_rank() over (order by md5_number(_store.wording(p.text))) % $folds as fold
from temp.audit_pairs as p
inner join _store.all_pairs as k on k.dataset = $dataset and p.pair_id = k.pair_id
left join temp.audit_labelled as l on p.pair_id = l.pair_id
left join words as w on p.pair_id = w.pair_id
order by k.pair_key
