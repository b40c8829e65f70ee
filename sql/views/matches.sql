-- One row is a hypothesis triplet under a containment system, with the text triplet it matched.
--
-- position: The triplet's place in the hypothesis, from 1.
-- label: The relation; lemma where a hypothesis without triplets is matched word by word.
-- head: The hypothesis triplet's head, or that word.
-- dependent: The hypothesis triplet's dependent.
-- match_score: 1 for a match, 0.66 for a partial one, 0 for none.
-- match_type: exact, synonym, partial or missing.
-- text_label: The matched text triplet's relation; null if none matched.
-- text_head: Its head.
-- text_dependent: Its dependent.
with worded as (
    select
        m.run_id,
        p.dataset,
        p.pair_id,
        m.position,
        h.label,
        h.head,
        h.dependent,
        m.match_score::double as match_score,
        case
            when m.match_score = 0 then 'missing'
            when m.match_score < 1 then 'partial'
            when m.is_exact then 'exact'
            else 'synonym'
        end as match_type,
        t.head as text_head,
        t.dependent as text_dependent
    from _store.matches as m
    inner join _store.all_pairs as p on m.pair_key = p.pair_key
    inner join _store.triplets as h on p.hypothesis_parse = h.parse_id and m.position = h.position
    left join _store.triplets as t on p.text_parse = t.parse_id and m.text_position = t.position
    union all
    select
        m.run_id,
        p.dataset,
        p.pair_id,
        m.position,
        'lemma' as label,
        m.lemma as head,
        null as dependent,
        (m.text_lemma is not null)::double as match_score,
        case
            when m.text_lemma is null then 'missing'
            when m.text_lemma = m.lemma then 'exact'
            else 'synonym'
        end as match_type,
        m.text_lemma as text_head,
        null as text_dependent
    from _store.lemma_matches as m
    inner join _store.all_pairs as p on m.pair_key = p.pair_key
)

select
    r.system,
    m.dataset,
    m.pair_id,
    m.position,
    m.label,
    m.head,
    m.dependent,
    m.match_score,
    m.match_type,
    if(m.match_score > 0, m.label, null) as text_label,
    m.text_head,
    m.text_dependent
from worded as m
inner join _store.runs as r on m.run_id = r.run_id
