-- One row is a dependency on one side of a pair.
--
-- label: The relation: subj, obj, mod and so on, or a preposition or conjunction.
-- head: The head's lemma.
-- dependent: The dependent's lemma.
-- rule: The rule that found it.
select
    s.dataset,
    s.pair_id,
    s.side,
    t.label,
    t.head,
    t.dependent,
    t.rule
from _store.all_sides as s
inner join _store.triplets as t on s.parse_id = t.parse_id
