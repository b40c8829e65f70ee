-- One row is another system that decides some labelled pair of a dataset that this one decides.
-- Variables: system, systems (a list of names), dataset; optionally slice.
select other.system
from predictions as x
inner join predictions as other on x.dataset = other.dataset and x.pair_id = other.pair_id
where
    x.system = getvariable('system')
    and x.dataset = getvariable('dataset')
    and x.gold is not null
    and other.system != x.system
    and list_contains(getvariable('systems'), other.system)
    and (getvariable('slice') is null or exists (
        select 1 from slice_pairs as s
        where s.slice = getvariable('slice') and s.dataset = x.dataset and s.pair_id = x.pair_id
    ))
group by other.system
order by list_position(getvariable('systems'), other.system)
