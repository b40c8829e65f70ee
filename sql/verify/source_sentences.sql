-- One row is a sentence of a source, with its place among them all. In a scratch database, a text
-- and its parse have one number.
select
    corpus as source,
    text_id as parse_id,
    min(position) as position,  -- noqa: RF04
    arg_min(document, position) as document
from _store.sentences
group by corpus, text_id
