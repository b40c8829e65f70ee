-- One row is an answer of $author on one of the pairs of these texts and hypotheses, with the hub
-- commit of its earlier answers. `is_answered` is false where it has yet to give one.
-- Parameters: $author, $text_ids, $hypothesis_ids.
with asked as (
    select distinct
        unnest($text_ids::int[]) as text_id,
        unnest($hypothesis_ids::int[]) as hypothesis_id
),

own as (
    select a.*
    from _store.answers as a
    where a.author = $author
)

select
    asked.text_id,
    asked.hypothesis_id,
    own.* exclude (text_id, hypothesis_id, hub_commit),  -- noqa: AM04,RF02
    (select max(e.hub_commit) from own as e) as hub_commit,
    own.author is not null as is_answered
from asked
left join own on asked.text_id = own.text_id and asked.hypothesis_id = own.hypothesis_id
order by asked.text_id, asked.hypothesis_id
