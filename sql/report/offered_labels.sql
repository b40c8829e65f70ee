-- One row is a dataset, with the labels that the explorer offers as corrections. All the source's
-- labels decide that, and not those of the pairs that a report lists.
-- Parameters: $datasets.
select
    dataset,
    case
        when _store.is_three_way(original_gold) then ['entailment', 'neutral', 'contradiction']
        when bool_and(original_gold = 'not_entailment') filter (original_gold != 'entailment')
            then ['entailment', 'not_entailment']
        else ['entailment', 'neutral', 'contradiction', 'not_entailment']
    end as labels
from pairs
where list_contains($datasets::varchar[], dataset)
group by dataset
order by dataset
