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
    from _store.batch_links as l
    inner join _store.batch_words as h on l.parse_id = h.parse_id and l.head = h.token
    inner join _store.batch_words as d on l.parse_id = d.parse_id and l.dependent = d.token
    where h.is_content and (d.is_content or l.label = 'neg')
    qualify row_number() over (
        partition by l.parse_id, l.label, h.lemma, d.lemma order by l.dependent, l.head
    ) = 1
)

select
    * exclude (head_token, dependent_token),
    row_number() over (partition by parse_id order by dependent_token, head_token, label)
        as position
from occurrences
order by parse_id, position
