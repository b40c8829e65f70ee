-- One row is an answer as a system has checked it, the worst first: those with a flagged claim,
-- then the others that are not faithful, each by its score. A system has at most $cap rows.
-- Parameters: $systems, $dataset, $by (JSON pointers), $cap.
with flags as (
    select
        system,
        answer_id,
        count(*) as flagged
    from claims
    where
        list_contains($systems, system) and dataset = $dataset
        and label in ('contradicted', 'not_found')
    group by all
),

ranked as (
    select
        c.system,
        c.answer_id,
        c.question,
        c.answer,
        c.faithful,
        c.score,
        c.meta,
        a.gold,
        list_transform($by::varchar[], lambda field: c.meta ->> field) as fields,  -- noqa: RF02
        [[d.name, d.title] for d in a.documents if d.title != ''] as titles,  -- noqa: RF01, RF02
        row_number() over (
            order by
                f.flagged is null asc, c.faithful asc, c.score asc nulls first, f.flagged desc,
                c.position asc, list_position($systems, c.system) asc
        ) as place
    from checked_answers as c
    inner join answers as a on c.dataset = a.dataset and c.answer_id = a.answer_id
    left join flags as f on c.system = f.system and c.answer_id = f.answer_id
    where list_contains($systems, c.system) and c.dataset = $dataset
)

select * exclude (place)
from ranked
qualify row_number() over (partition by system order by place) <= $cap
order by place
