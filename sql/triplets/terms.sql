-- One row is a label or lemma of the batch that has no number yet.
with used as (
    select label as term from temp.batch_links
    union
    select lemma as term from temp.batch_words
)

select
    (select coalesce(max(known.term_id), 0) from _store.terms as known)
    + row_number() over (order by used.term) as term_id,
    used.term
from used
anti join _store.terms on used.term = terms.term
order by used.term
