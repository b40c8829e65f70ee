-- One row is something that an audit rests on, with a fingerprint of it as it is now.
with wanted as (
    select distinct
        i.part,
        i.input_dataset,
        i.input_system,
        d.dataset_id,
        if(i.part = 'pairs', d.data_hash, concat_ws(' ', d.data_hash, d.parser_id, d.features))
            as of_data
    from _store.audit_inputs as i
    inner join _store.datasets as d on i.input_dataset = d.name
),

matched_runs as (
    select
        w.part,
        w.input_dataset,
        w.input_system,
        r.run_id,
        concat_ws(' ', r.system, r.signature, r.outdated_by) as content
    from wanted as w
    inner join _store.runs as r on w.dataset_id = r.dataset_id
    where
        (w.part = 'system' and r.system = w.input_system)
        or (w.part = 'group' and starts_with(r.system, w.input_system || '/'))
),

-- A function that samples gives other verdicts under the same signature.
decisions as (
    select
        run_id,
        bit_xor(md5_number(concat_ws(' ', pair_key, label, confidence))) as digest
    from _store.predictions
    where run_id in (select matched_runs.run_id from matched_runs)
    group by run_id
),

contents as (
    select
        part,
        input_dataset,
        input_system,
        of_data as content
    from wanted
    union all
    select
        w.part,
        w.input_dataset,
        w.input_system,
        concat_ws(' ', a.pair_key, a.gold) as content
    from wanted as w
    inner join _store.annotations as a on w.dataset_id = a.dataset_id
    where w.part = 'notes' or (w.part = 'labels' and a.gold is not null)
    union all
    select
        r.part,
        r.input_dataset,
        r.input_system,
        concat_ws(' ', r.content, x.digest) as content
    from matched_runs as r
    left join decisions as x on r.run_id = x.run_id
    union all
    select
        w.part,
        w.input_dataset,
        w.input_system,
        concat_ws(' ', s.kind, s.settings, md5(s.model), doubt.part) as content
    from wanted as w
    inner join _store.systems as s on w.input_system = s.name
    left join _store.state as doubt on doubt.part = 'changed ' || s.name
    where w.part = 'system'
)

select
    part,
    input_dataset,
    input_system,
    md5(string_agg(content, '|' order by content)) as stamp
from contents
group by part, input_dataset, input_system
