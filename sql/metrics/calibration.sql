-- One row is a bin of confidence in a run, with the run's expected calibration error (ece).
-- A run with a confidence outside [0, 1] has no rows, and a pair without one is left out.
-- Parameters: optionally $systems and $datasets (lists of names), $slice, $bins (10).
with judged as (
    select
        x.system,
        x.dataset,
        x.confidence,
        x.correct,
        x.in_training,
        x.truncated,
        coalesce($bins, 10) as bins,
        -- Rounding keeps 0.29 * 100 out of the bin below.
        least(floor(round(x.confidence * bins, 9)), bins - 1) as bin  -- noqa: RF03
    from predictions as x
    where
        x.gold is not null
        and x.confidence is not null
        and coalesce(list_contains($systems, x.system), true)
        and coalesce(list_contains($datasets, x.dataset), true)
        and _store.in_slice($slice, x.dataset, x.pair_id)
    qualify bool_and(x.confidence between 0 and 1) over (partition by x.system, x.dataset)
),

binned as (
    select
        system,
        dataset,
        bin / bins as bin_low,
        (bin + 1) / bins as bin_high,
        count(*) as n,
        round(avg(confidence), 12) as confidence,
        avg(correct::int) as accuracy,
        count(*) filter (in_training) as n_in_training,
        count(*) filter (truncated) as n_truncated
    from judged
    group by system, dataset, bin, bins
)

select
    b.system,
    b.dataset,
    b.bin_low,
    b.bin_high,
    b.n,
    b.confidence,
    b.accuracy,
    b.confidence - b.accuracy as gap,
    round(sum(b.n * abs(b.confidence - b.accuracy)) over run / sum(b.n) over run, 12) as ece,
    b.n_in_training,
    r.coverage,
    r.outdated,
    b.n_truncated
from binned as b
inner join runs as r on b.system = r.system and b.dataset = r.dataset
window run as (partition by b.system, b.dataset)
order by b.dataset, b.system, b.bin_low
