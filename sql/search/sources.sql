-- One row is a text among the parses $parse_ids, with the first place where $collections have
-- it: a document with offsets, or a pair.
-- Parameters: $parse_ids; optionally $collections, $documents.
with found as (
    select
        parse_id,
        text_id
    from _store.parses
    where parse_id in (select unnest($parse_ids::int[]))
),

places as (
    select
        found.parse_id,
        s.corpus as source,
        s.document,
        s.position,
        s.start_offset,
        s.end_offset
    from found
    inner join _store.sentences as s on found.text_id = s.text_id
    union all by name
    select
        found.parse_id,
        d.name as source,
        p.pair_id as document,
        p.position
    from found
    inner join _store.pairs as p on found.text_id = p.text_id
    inner join _store.datasets as d on p.dataset_id = d.dataset_id
)

select
    found.parse_id,
    t.text,
    p.source,
    p.document,
    p.start_offset,
    p.end_offset,
    count(*) over (partition by found.parse_id) as occurrences
from found
inner join _store.texts as t on found.text_id = t.text_id
inner join places as p on found.parse_id = p.parse_id
where
    coalesce(list_contains($collections, p.source), true)
    and coalesce(list_contains($documents, p.document), true)
qualify row_number() over (
    partition by found.parse_id order by p.start_offset is null, p.source, p.position, p.document
) = 1
