-- One row is a hypothesis triplet with its best match in the text: the max of the paper's equation.
-- Variables: use_synonyms, and partial_credit for a triplet of which only one word matches.
with candidates as (
    select
        p.pair_key,
        h.position,
        h.label,
        h.head,
        h.dependent,
        t.head as text_head,
        t.dependent as text_dependent,
        t.position as text_position,
        (h.head = t.head)::int + (h.dependent = t.dependent)::int as identical,
        identical + if(coalesce(getvariable('use_synonyms'), true), 1, 0) * (
            (heads.lemma is not null)::int + (dependents.lemma is not null)::int
        ) as alike
    from _store.batch_pairs as p
    inner join _store.triplets as h on p.hypothesis_parse = h.parse_id
    left join _store.triplets as t on p.text_parse = t.parse_id and h.label = t.label
    left join _store.batch_synonyms as heads
        on
            h.head = heads.lemma and t.head = heads.synonym
            and h.head_pos = heads.pos and t.head_pos = heads.pos
    left join _store.batch_synonyms as dependents
        on
            h.dependent = dependents.lemma and t.dependent = dependents.synonym
            and h.dependent_pos = dependents.pos and t.dependent_pos = dependents.pos
)

select
    c.pair_key,
    c.position,
    c.label,
    c.head,
    c.dependent,
    case c.alike when 2 then 1 when 1 then coalesce(getvariable('partial_credit'), 0) else 0 end
        as match_score,
    if(match_score > 0, c.text_head, null) as text_head,
    if(match_score > 0, c.text_dependent, null) as text_dependent
from candidates as c
qualify row_number() over (
    partition by c.pair_key, c.position order by c.alike desc, c.identical desc, c.text_position asc
) = 1
