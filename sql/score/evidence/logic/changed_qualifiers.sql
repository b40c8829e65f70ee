-- One row is a sweeping word, such as "all", that the hypothesis adds, or a privative one, such as
-- "former", that it drops from what it says that something is.
with
-- Each side's "all", "most" or "only", and its "former" or "fake".
qualifiers as (
    select
        w.pair_key,
        w.side,
        m.node,
        l.list,
        w.form
    from temp.pair_words as w
    inner join temp.batch_lists as l on w.form = l.lemma and l.list in ('sweeping', 'privative')
    inner join _store.members as m on w.parse_id = m.parse_id and w.head = m.token
    where w.dep in ('det', 'predet', 'amod')
)

select
    s.pair_key,
    q.list,
    q.form || ' ' || s.h.phrase as words
from temp.supported_nodes as s
inner join qualifiers as q
    on
        s.pair_key = q.pair_key and if(q.side = 'text', s.t.node, s.h.node) = q.node
        and (q.list = 'privative') = (q.side = 'text')
anti join qualifiers as other
    on
        q.pair_key = other.pair_key and q.list = other.list and q.side != other.side
        and (other.form != 'most' or q.form = 'most')
where _store.is_supported(s.support) and (q.list = 'sweeping' or s.h.is_predicate)
