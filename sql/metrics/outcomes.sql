-- One row is a labelled pair that a system decides, with its features and whether the system errs.
-- Parameters: $system; optionally $datasets, and $versus, which must decide the pair too. Both
-- are then counted on the classes of the one that has fewer.
select
    not if(c.classes != vc.classes, x.correct_two_way, x.correct) as is_error,
    not if(c.classes != vc.classes, v.correct_two_way, v.correct) as is_versus_error,
    x.in_training or coalesce(v.in_training, false) as in_training,
    least(r.coverage, vr.coverage) as coverage,
    r.outdated or coalesce(vr.outdated, false) as outdated,
    x.truncated or v.truncated as truncated,
    p.text_id,
    x.task,
    f.*  -- noqa: AM04
from predictions as x
inner join pair_features as f on x.dataset = f.dataset and x.pair_id = f.pair_id
inner join _store.datasets as d on x.dataset = d.name
inner join _store.pairs as p on d.dataset_id = p.dataset_id and x.position = p.position
inner join runs as r on x.system = r.system and x.dataset = r.dataset
left join runs as vr on vr.system = $versus and x.dataset = vr.dataset
inner join _store.run_classes as c on x.system = c.system and x.dataset = c.dataset
left join _store.run_classes as vc on vc.system = $versus and x.dataset = vc.dataset
left join predictions as v
    on x.dataset = v.dataset and x.pair_id = v.pair_id and v.system = $versus
where
    x.system = $system
    and x.gold is not null
    and ($versus is null or v.system is not null)
    and coalesce(list_contains($datasets, x.dataset), true)
order by x.dataset, x.position
