-- One row is a text that no pair, edited pair, claim or corpus has, with one of its parses.
select
    t.text_id,
    parses.parse_id
from _store.texts as t
anti join _store.pairs as p on t.text_id = p.text_id
anti join _store.pairs as q on t.text_id = q.hypothesis_id
anti join _store.sentences as s on t.text_id = s.text_id
anti join _store.what_ifs as w on t.text_id = w.text_id
anti join _store.what_ifs as v on t.text_id = v.hypothesis_id
anti join _store.claim_verdicts as c on t.text_id = c.text_id
anti join _store.claim_verdicts as d on t.text_id = d.hypothesis_id
left join _store.parses on t.text_id = parses.text_id
