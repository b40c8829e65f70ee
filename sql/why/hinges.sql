-- One row is a word or construction on one side, with the pairs whose smallest flips edit it, and
-- how many of those the system gets wrong. Those with the most errors beyond its usual rate lead.
-- Parameters: $system, $dataset, $by.
with hinges as (
    select distinct
        f.pair_id,
        p.position,
        f.side,
        if($by = 'word', f.lemma, f.construction) as hinge,
        not _store.agree(f.original_label, f.gold) as is_error
    from temp.smallest_flips as f
    inner join pairs as p on f.dataset = p.dataset and f.pair_id = p.pair_id
),

overall as (
    select
        count(distinct pair_id) filter (is_error)
        / nullif(count(distinct pair_id) filter (is_error is not null), 0) as rate
    from hinges
)

select
    $system as system,
    $dataset as dataset,
    h.side,
    h.hinge,
    count(*) as n,
    count(*) filter (h.is_error) as errors,
    avg(h.is_error::int) as error_rate,
    overall.rate as overall_error_rate,
    first(h.pair_id order by h.is_error desc, h.position asc) as example
from hinges as h
cross join overall
group by h.side, h.hinge, overall.rate
order by errors - overall.rate * count(h.is_error) desc, n desc, h.side asc, h.hinge asc
