-- One row is a claim of an answer to show, with its marked words and each line of its passage.
-- Parameters: $dataset, $pair_ids, $systems.
with chosen as (
    select
        *,
        list_zip(quotes ->> '$[*].documents[0]', quotes ->> '$[*].text') as lines
    from claims
    where
        dataset = $dataset
        and answer_id in (select unnest($pair_ids::varchar[]))
        and list_contains($systems::varchar[], system)
)

select  -- noqa: ST06
    answer_id as pair_id,
    system,
    claim,
    label,
    score,
    nullif(array_to_string(to_json(spans) ->> '$[*].words', ' | '), '') as marked,
    reason,
    nullif(array_to_string([x[1] || ': ' || x[2] for x in lines], ' | '), '') as passage,
    start_offset as _start_offset,
    end_offset as _end_offset,
    hypothesis as _hypothesis,
    quotes as _quotes,
    to_json(spans)::varchar as _spans
from chosen
order by answer_id, system, start_offset
