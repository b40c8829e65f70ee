-- One row is a pair that has votes. People agree on it if four in five of them give one label.
select
    dataset,
    pair_id,
    coalesce(sum(share) filter (label = 'entailment'), 0) as entailment,
    coalesce(sum(share) filter (label = 'neutral'), 0) as neutral,
    coalesce(sum(share) filter (label = 'contradiction'), 0) as contradiction,
    if(round(max(share), 9) >= 0.8, 'agreed', 'disputed') as votes,
    if(round(greatest(entailment, 1 - entailment), 9) >= 0.8, 'agreed', 'disputed') as two_way_votes
from _views.gold_votes
group by dataset, pair_id
