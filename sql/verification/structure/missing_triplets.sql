-- One row is a triplet of a claim that the line lacks between the words that are mapped to its own.
-- A claim that is the line with branches cut off lacks none, however the parser reads it.
with held as (
    select
        c.couple,
        l.label,
        l.head,
        l.dependent
    from temp.couples as c
    inner join _store.links as l on c.line_parse = l.parse_id
),

-- In "the bridge was closed", the parser takes the participle for an adjective.
wanted as (
    select
        l.parse_id,
        l.label,
        l.head,
        l.dependent,
        if(l.rule = 'copula' and w.is_past and w.pos != 'n', 'obj', l.label) as other_label
    from _store.links as l
    inner join temp.described_words as w on l.parse_id = w.parse_id and l.head = w.token
),

pruned as (
    select m.couple
    from temp.mapped_words as m
    inner join temp.couples as c on m.couple = c.couple
    inner join temp.described_words as w on c.line_parse = w.parse_id and m.line_token = w.token
    left join temp.mapped_words as above on m.couple = above.couple and w.head = above.line_token
    where c.is_in_order and not w.is_free
    group by m.couple
    having count(*) filter (above.couple is null) = 1
)

select
    c.couple,
    l.label,
    l.head,
    l.dependent,
    h.line_token as line_head,
    d.line_token as line_dependent
from temp.couples as c
inner join wanted as l on c.claim_parse = l.parse_id
inner join temp.mapped_words as h on c.couple = h.couple and l.head = h.token
inner join temp.mapped_words as d on c.couple = d.couple and l.dependent = d.token
semi join temp.described_words as hw
    on l.parse_id = hw.parse_id and l.head = hw.token and hw.is_content
semi join temp.described_words as dw
    on l.parse_id = dw.parse_id and l.dependent = dw.token and not dw.is_free
anti join held
    on
        c.couple = held.couple and held.label in (l.label, l.other_label)
        and list_contains(h.line_tokens, held.head) and list_contains(d.line_tokens, held.dependent)
anti join pruned on c.couple = pruned.couple
where h.line_tokens != d.line_tokens
