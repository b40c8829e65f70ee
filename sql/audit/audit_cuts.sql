-- One row is a class among the pairs on one side of a cut through their overlap or a length.
with measured as (
    select
        pair_id,
        position,
        class,
        unnest(['overlap', 'text', 'hypothesis']) as measure,
        unnest([overlap, text_length, hypothesis_length]) as value
    from temp.audit_labelled
),

cuts as (
    select
        measure,
        unnest(list_distinct(quantile_disc(value, [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9])))
            as cut
    from measured
    where measure != 'overlap'
    group by measure
    union all
    select
        'overlap' as measure,
        unnest(range(2, 11)) / 10 as cut
),

totals as (
    select
        class,
        count(*) as in_class,
        sum(count(*)) over () as total
    from temp.audit_labelled
    group by class
),

sides as (
    select
        m.measure,
        c.cut,
        m.class,
        m.value >= c.cut as is_above,
        count(*) as hits,
        sum(count(*)) over (partition by m.measure, c.cut, is_above)::bigint as trials,
        list({ 'position': m.position, 'pair_id': m.pair_id }) as pairs
    from measured as m
    inner join cuts as c on m.measure = c.measure
    group by m.measure, c.cut, m.class, is_above
)

select
    s.*,
    t.in_class - s.hits as rest_hits,
    (t.total - s.trials)::bigint as rest_trials,
    (s.hits - s.trials * t.in_class / t.total) / t.total as effect,
    s.hits / s.trials - rest_hits / rest_trials >= 0.15 as is_large,
    format(
        'are labelled {}, against {} of the others', s.class,
        _store.percent(rest_hits / greatest(rest_trials, 1))
    ) as contrast
from sides as s
inner join totals as t on s.class = t.class
where s.trials < t.total
