-- One row is a hypothesis triplet with its best match in the text: the max of the paper's equation.
-- Variables: use_synonyms, and partial_credit for a triplet of which only one word matches.
with hypothesis as materialized (
    select
        p.pair_key,
        p.text_parse,
        h.*
    from _store.batch_pairs as p
    inner join _store.triplets as h on p.hypothesis_parse = h.parse_id
),

-- Comparing one hash is several times quicker than comparing four values.
synonyms as materialized (
    select hash(a.term_id, s.pos, b.term_id, s.pos) as couple
    from _store.batch_synonyms as s
    inner join _store.terms as a on s.lemma = a.term
    inner join _store.terms as b on s.synonym = b.term
    where coalesce(getvariable('use_synonyms'), true)
),

candidates as (
    select
        h.pair_key,
        h.position,
        t.position as text_position,
        h.head_id = t.head_id as same_head,
        h.dependent_id = t.dependent_id as same_dependent,
        same_head or hash(h.head_id, h.head_pos, t.head_id, t.head_pos) in (from synonyms)
            as heads_alike,
        hash(h.dependent_id, h.dependent_pos, t.dependent_id, t.dependent_pos) as dependents
    from hypothesis as h
    inner join _store.triplets as t on h.text_parse = t.parse_id and h.label_id = t.label_id
),

compared as (
    select
        *,
        same_head::int + same_dependent::int as identical,
        heads_alike::int + (same_dependent or dependents in (from synonyms))::int as alike
    from candidates
    -- Most candidates end here, before their dependents are looked up.
    where heads_alike or getvariable('partial_credit') > 0
),

best as (
    select
        pair_key,
        position,
        if(max(alike) = 2, 1, getvariable('partial_credit'))::decimal(3, 2) as match_score,
        max(identical) = 2 as is_exact,
        arg_max(text_position, (3 * alike + identical) * 1000000 - text_position) as text_position
    from compared
    where alike >= if(getvariable('partial_credit') > 0, 1, 2)
    group by pair_key, position
)

select
    h.pair_key,
    h.position,
    best.text_position,
    coalesce(best.match_score, 0) as match_score,
    coalesce(best.is_exact, false) as is_exact
from hypothesis as h
left join best on h.pair_key = best.pair_key and h.position = best.position
