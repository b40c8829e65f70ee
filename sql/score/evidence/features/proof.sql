-- One row is a proof of the hypothesis, or the kind of edit that breaks one. Where there is
-- neither, a phrase that comes or goes in a downward context still counts.
with few as (
    select pair_key from temp.judged_edits
    group by pair_key
    having count(*) <= 3
)

select
    pair_key,
    finding as feature,
    1 as value,
    reason as words
from temp.proofs
union all
select
    e.pair_key,
    if(e.edit = 'insert', 'added_downward', 'dropped_downward') as feature,
    1 as value,
    min(coalesce(e.hypothesis_words, e.text_words)) as words
from temp.judged_edits as e
semi join few on e.pair_key = few.pair_key
anti join temp.proofs as p on e.pair_key = p.pair_key
where e.edit in ('insert', 'delete') and e.polarity = 'down' and e.relation is distinct from 'same'
group by e.pair_key, feature
qualify count(*) over (partition by e.pair_key) = 1
