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
select
    r.system,
    r.dataset,
    r.pair_id,
    m.position,
    m.label,
    m.head,
    m.dependent,
    m.match_score::double as match_score,
    case
        when m.match_score = 0 then 'missing'
        when m.match_score < 1 then 'partial'
        when m.head = m.text_head and coalesce(m.dependent = m.text_dependent, true) then 'exact'
        else 'synonym'
    end as match_type,
    if(m.match_score > 0, m.label, null) as text_label,
    m.text_head,
    m.text_dependent
from _store.matches as m
inner join _store.run_pairs as r on m.run_id = r.run_id and m.pair_key = r.pair_key
