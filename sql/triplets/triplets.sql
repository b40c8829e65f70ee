-- One row is a distinct (label, head, dependent) over lemmas, under any label scheme. Where a text
-- has the same triplet twice, the first stands for both.
with occurrences as (
    select
        l.parse_id,
        l.label,
        h.lemma as head,
        d.lemma as dependent,
        h.pos as head_pos,
        d.pos as dependent_pos,
        l.rule,
        l.head as head_token,
        l.dependent as dependent_token
    from temp.batch_links as l
    inner join temp.batch_words as h on l.parse_id = h.parse_id and l.head = h.token
    inner join temp.batch_words as d on l.parse_id = d.parse_id and l.dependent = d.token
    where h.is_content and (d.is_content or l.label = 'neg')
    qualify row_number() over (
        partition by l.parse_id, l.label, h.lemma, d.lemma order by l.dependent, l.head
    ) = 1
)

select
    o.* exclude (head_token, dependent_token),  -- noqa: RF02
    row_number() over (partition by o.parse_id order by o.dependent_token, o.head_token, o.label)
        as position,
    l.term_id as label_id,
    h.term_id as head_id,
    d.term_id as dependent_id
from occurrences as o
inner join _store.terms as l on o.label = l.term
inner join _store.terms as h on o.head = h.term
inner join _store.terms as d on o.dependent = d.term
order by o.parse_id, position
