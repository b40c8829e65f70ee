-- One row is a labelled answer with the measures of its claims. Only training reads this. Where
-- spans are marked, a claim is supported unless one of them overlaps it.
-- Parameters: $run_ids.
select
    x.pair_key,
    p.dataset,
    a.gold = 'entailment' as is_supported,
    coalesce(
        list({
            'measures': c.measures,
            'is_supported': len(list_filter(
                a.gold_spans,
                lambda span: span[1] < c.end_offset and span[2] > c.start_offset  -- noqa: RF02
            )) = 0
        } order by c.start_offset) filter (c.label is not null),
        []
    ) as claims
from _store.predictions as x
inner join _store.run_pairs as p on x.run_id = p.run_id and x.pair_key = p.pair_key
inner join answers as a on p.dataset = a.dataset and p.pair_id = a.answer_id
left join _store.claims as c on x.run_id = c.run_id and x.pair_key = c.pair_key
where list_contains($run_ids, x.run_id) and a.gold is not null
group by x.pair_key, p.dataset, a.gold
order by x.pair_key
