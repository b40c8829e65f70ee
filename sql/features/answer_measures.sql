-- One row is an answer with the measures of measures.sql. Its sources are not parsed, so words are
-- runs of letters or digits, compared in lower case.
-- Parameters: $dataset_id.
with words as (
    select
        text_id,
        regexp_extract_all(lower(text), '[\pL\pN]+') as words
    from _store.texts
    where text_id in (
        select unnest([p.text_id, p.hypothesis_id]) from _store.pairs as p
        where p.dataset_id = $dataset_id
    )
),

given as (
    select
        text_id,
        len(words) as length,
        list_distinct(words) as words
    from words
)

select
    p.pair_key,
    t.length as text_length,
    len(h.words) as hypothesis_length,
    len(list_filter(h.words, lambda word: list_contains(t.words, word)))  -- noqa: RF02
    / greatest(len(h.words), 1) as overlap
from _store.pairs as p
inner join given as t on p.text_id = t.text_id
inner join words as h on p.hypothesis_id = h.text_id
where p.dataset_id = $dataset_id
order by p.pair_key
