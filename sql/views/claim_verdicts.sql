-- One row is a system's verdict on a claim with one of its passages.
--
-- start_offset: Where the claim starts, as in the view claims.
-- passage: The text that the system was given.
-- hypothesis: The claim as it was given.
-- label: The system's own label; null if it gave none.
-- score: The system's own score.
-- rationale: The system's own words.
select
    p.system,
    p.dataset,
    p.pair_id as answer_id,
    v.start_offset,
    t.text as passage,
    h.text as hypothesis,
    v.label,
    v.score,
    v.rationale
from _store.claim_verdicts as v
inner join _store.run_pairs as p on v.run_id = p.run_id and v.pair_key = p.pair_key
inner join _store.texts as t on v.text_id = t.text_id
inner join _store.texts as h on v.hypothesis_id = h.text_id
