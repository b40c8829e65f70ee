-- One row is a distinct lemma, or a triplet under its head, of a passage that has no postings yet.
-- In this order, a search for a few lemmas skips most of the table.
with unposted as (
    select distinct
        p.parse_id,
        p.length
    from _store.passages as p
    anti join _store.postings as posted on p.parse_id = posted.parse_id
),

held as (
    select distinct
        w.parse_id,
        w.lemma,
        null as link
    from _store.words as w
    semi join unposted on w.parse_id = unposted.parse_id
    union all
    select
        t.parse_id,
        t.head as lemma,
        _store.link_hash(t.label, t.dependent) as link
    from _store.triplets as t
    semi join unposted on t.parse_id = unposted.parse_id
)

select
    held.lemma,
    held.link,
    held.parse_id,
    unposted.length
from held
inner join unposted on held.parse_id = unposted.parse_id
order by held.lemma, held.link, held.parse_id
