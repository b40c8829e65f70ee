-- One row is a kind of rewrite in a dataset, in the columns of failure_rates, but for no system.
-- Parameters: $dataset, $kinds.
select
    null::varchar as system,
    dataset,
    kind,
    count(*) as n,
    null::bigint as failures,
    null::double as failure_rate,
    null::double as failure_rate_low,
    null::double as failure_rate_high,
    family,
    count(*) as rewrites
from rewrites
where dataset = $dataset and list_contains($kinds::varchar[], kind)
group by dataset, kind, family
order by list_position($kinds::varchar[], kind)
