-- One row is a hypothesis triplet h with the paper's max, over text triplets t, of match(h, t).
-- Under one label, that is 1 if both words are the same or synonyms, and $partial_credit if one is.
-- Parameters: $partial_credit.
with hypothesis as (
    select
        p.pair_key,
        p.text_parse,
        h.position,
        h.label_id,
        h.head_id,
        h.dependent_id,
        hash(h.head_id, h.head_pos) as head_word,
        hash(h.dependent_id, h.dependent_pos) as dependent_word
    from temp.batch_pairs as p
    inner join _store.triplets as h on p.hypothesis_parse = h.parse_id
),

-- Looking up one hash is quicker than joining on four values.
synonymous as (
    select hash(hash(id, pos), synonym_id, pos) as couple from temp.synonym_terms
),

candidates as (
    select
        h.pair_key,
        h.position,
        t.position as text_position,
        h.head_id = t.head_id as same_head,
        h.dependent_id = t.dependent_id as same_dependent,
        same_head or hash(h.head_word, t.head_id, t.head_pos) in (from synonymous) as heads_alike,
        hash(h.dependent_word, t.dependent_id, t.dependent_pos) as dependents
    from hypothesis as h
    inner join _store.triplets as t on h.text_parse = t.parse_id and h.label_id = t.label_id
),

matches as (
    select
        *,
        same_head::int + same_dependent::int as same,
        heads_alike::int + (same_dependent or dependents in (from synonymous))::int as alike
    from candidates
    -- Only for speed: most candidates end here, before their dependents are looked up.
    where heads_alike or $partial_credit > 0
),

best as (
    select
        pair_key,
        position,
        max(if(alike = 2, 1, $partial_credit)) as score,
        max(same) as same,
        -- The most words alike, then the most the same, then the first.
        arg_max(text_position, (3 * alike + same) * 1000000 - text_position) as text_position
    from matches
    where alike >= if($partial_credit > 0, 1, 2)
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
