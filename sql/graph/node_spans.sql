-- One row is a node's words: as one lemma, as a set of lemmas, and as written.
-- noqa: disable=RF02
with spans as (
    select
        m.parse_id,
        m.node,
        -- Sorting a short list is several times quicker than an ordered aggregate.
        coalesce(
            any_value(m.collocation),
            array_to_string([each[2] for each in list_sort(list((m.token, w.lemma)))], '_')
        ) as lemma,
        list_sort(list_distinct(list(w.lemma))) as parts,
        min(m.token) as first_token,
        max(m.token) as last_token
    from temp.batch_members as m
    inner join temp.batch_words as w on m.parse_id = w.parse_id and m.token = w.token
    group by m.parse_id, m.node
)

select
    s.parse_id,
    s.node,
    s.lemma,
    s.parts,
    s.first_token,
    array_to_string([each[2] for each in list_sort(list((t.token, t.form)))], ' ') as phrase
from spans as s
inner join temp.batch_trees as t
    on
        s.parse_id = t.parse_id
        and (t.token between s.first_token and s.last_token or (t.head = s.node and t.dep = 'prt'))
group by s.parse_id, s.node, s.lemma, s.parts, s.first_token
