-- One row is a hypothesis triplet h with the paper's max, over text triplets t, of match(h, t).
-- Under one label, that is 1 if both words are the same or synonyms, and $partial_credit if one is.
-- Parameters: $partial_credit.
with hypothesis as (
    select
        p.pair_key,
        p.text_parse,
        h.*
    from temp.batch_pairs as p
    inner join _store.triplets as h on p.hypothesis_parse = h.parse_id
),

matches as (
    select
        h.pair_key,
        h.position,
        t.position as text_position,
        (h.head_id = t.head_id)::int + (h.dependent_id = t.dependent_id)::int as same,
        same + (heads.id is not null)::int + (dependents.id is not null)::int as alike,
        case alike when 2 then 1 when 1 then $partial_credit else 0 end as score
    from hypothesis as h
    inner join _store.triplets as t on h.text_parse = t.parse_id and h.label_id = t.label_id
    left join temp.synonym_terms as heads
        on
            h.head_id = heads.id and t.head_id = heads.synonym_id
            and h.head_pos = heads.pos and t.head_pos = heads.pos
    left join temp.synonym_terms as dependents
        on
            h.dependent_id = dependents.id and t.dependent_id = dependents.synonym_id
            and h.dependent_pos = dependents.pos and t.dependent_pos = dependents.pos
    -- Only for speed: most triplets end here, before their dependents are looked up.
    where h.head_id = t.head_id or heads.id is not null or $partial_credit > 0
),

best as (
    select
        pair_key,
        position,
        max(score) as score,
        max(same) as same,
        arg_max(text_position, (alike, same, -text_position)) as text_position
    from matches
    where score > 0
    group by all
)

select
    h.pair_key,
    h.position,
    best.text_position,
    coalesce(best.score, 0)::decimal(3, 2) as match_score,
    coalesce(best.same = 2, false) as is_exact
from hypothesis as h
left join best on h.pair_key = best.pair_key and h.position = best.position
