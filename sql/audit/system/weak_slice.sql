-- Does the system err more on one construction, application or length than elsewhere?
-- One row is a built-in slice, a task or a band of length.
-- Merges into: overlap-reliance, confusion.
-- Parameters: $dataset, $title.
with members as (
    select
        p.pair_id,
        'the slice ' || replace(x.name, '_', '-') as topic,
        rtrim(lower(c.comment[1]) || c.comment[2:], '.') as meaning
    from _store.phenomena as x
    inner join _store.all_pairs as p on x.pair_key = p.pair_key
    inner join duckdb_columns() as c on x.name = c.column_name
    where p.dataset = $dataset and c.schema_name = '_views' and c.table_name = 'pair_features'
    union all by name
    select
        pair_id,
        unnest([
            'the task ' || task, 'texts of ' || text_length_band || ' words',
            'hypotheses of ' || hypothesis_length_band || ' words'
        ]) as topic
    from temp.audit_outcomes
)

select
    m.topic,
    count(*) filter (o.is_error) as hits,
    count(*) as trials,
    o.errors - hits as rest_hits,
    o.total - trials as rest_trials,
    (hits - trials * rest_hits / rest_trials) / o.total as effect,
    hits / trials - rest_hits / rest_trials >= 0.1 as is_large,
    format('{} ({} of {:,})', m.topic, _store.percent(hits / trials), trials) as aside,
    format(
        '{} errs on {} of the {} {} {}{}, against {} of the others', $title,
        _store.percent(hits / trials), _store.counted(trials, 'pair'),
        if(starts_with(m.topic, 'the '), 'in', 'with'), m.topic,
        coalesce(' (' || m.meaning || ')', ''), _store.percent(rest_hits / rest_trials)
    ) as finding,
    'See what its verdicts hang on with `toolkit why --errors`, and train it on more such pairs.'
        as advice,
    list(o.member) filter (o.is_error) as pairs
from members as m
inner join temp.audit_outcomes as o on m.pair_id = o.pair_id
where m.topic is not null
group by m.topic, m.meaning, o.total, o.errors
having trials >= 5 and trials < o.total
