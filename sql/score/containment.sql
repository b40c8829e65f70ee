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

-- Comparing one hash is several times quicker than comparing four strings.
synonyms as materialized (
    select hash(lemma, pos, synonym, pos) as couple
    from _store.batch_synonyms
    where coalesce(getvariable('use_synonyms'), true)
),

candidates as (
    select
        h.pair_key,
        h.position,
        t.position as text_position,
        (t.head, t.dependent) as words,
        (h.head = t.head)::int + (h.dependent = t.dependent)::int as identical,
        identical
        + (hash(h.head, h.head_pos, t.head, t.head_pos) in (from synonyms))::int
        + (hash(h.dependent, h.dependent_pos, t.dependent, t.dependent_pos) in (from synonyms))::int
            as alike
    from hypothesis as h
    inner join _store.triplets as t on h.text_parse = t.parse_id and h.label = t.label
),

best as (
    select
        pair_key,
        position,
        if(max(alike) = 2, 1, getvariable('partial_credit')) as match_score,
        arg_max(words, (3 * alike + identical) * 1000000 - text_position) as words
    from candidates
    where alike >= if(getvariable('partial_credit') > 0, 1, 2)
    group by pair_key, position
)

select
    h.pair_key,
    h.position,
    h.label,
    h.head,
    h.dependent,
    coalesce(best.match_score, 0) as match_score,
    best.words[1] as text_head,
    best.words[2] as text_dependent
from hypothesis as h
left join best on h.pair_key = best.pair_key and h.position = best.position
