-- One row is a text node in a place where a broader word says more, not less: under a negation,
-- "every" or "few".
select
    w.pair_key,
    w.head as node
from temp.pair_words as w
semi join temp.batch_lists as l on w.form = l.lemma and l.list = 'downward'
where w.side = 'text' and w.dep in ('det', 'predet', 'amod', 'neg')
union
select
    s.pair_key,
    e.dependent as node
from temp.supported_nodes as s
inner join _store.edges as e on s.t.parse_id = e.parse_id and s.t.node = e.head
where (s.t.negator is not null and e.label != 'subj') or e.label = 'without'
