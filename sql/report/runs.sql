-- One row is a run, with how many pairs it decides and how many it calls entailed.
-- Variables: systems and datasets (lists of names); optionally slice.
select
    x.system,
    x.dataset,
    count(*) as n,
    count(*) filter (x.label = 'entailment') as n_entailment,
    count(*) filter (x.in_training) as n_in_training,
    r.coverage,
    r.signature
from predictions as x
inner join runs as r on x.system = r.system and x.dataset = r.dataset
where
    list_contains(getvariable('systems'), x.system)
    and list_contains(getvariable('datasets'), x.dataset)
    and (getvariable('slice') is null or exists (
        select 1 from slice_pairs as s
        where s.slice = getvariable('slice') and s.dataset = x.dataset and s.pair_id = x.pair_id
    ))
group by x.system, x.dataset, r.coverage, r.signature
order by
    list_position(getvariable('datasets'), x.dataset),
    list_position(getvariable('systems'), x.system)
