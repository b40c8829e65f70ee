-- One row is a stored verdict of $author on one of the pairs of these texts and hypotheses.
-- Parameters: $author, $texts, $hypotheses.
with asked as (
    select
        unnest($texts::varchar[]) as text,
        unnest($hypotheses::varchar[]) as hypothesis
)

select
    v.*,  -- noqa: AM04
    asked.text,
    asked.hypothesis
from asked
inner join _store.texts as t on asked.text = t.text
inner join _store.texts as h on asked.hypothesis = h.text
inner join _store.verdicts as v on t.text_id = v.text_id and h.text_id = v.hypothesis_id
where v.author = $author
