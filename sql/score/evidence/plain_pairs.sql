-- One row is a pair on which structure alone can be trusted: a text short enough for the parser to
-- get right, where nothing is left to paraphrase, since one side's words are all accounted for,
-- if only by a rival: another number, an opposite, or another noun.
with texts as (
    select
        n.pair_key,
        count(*) filter (s.pair_key is null) as unused
    from temp.pair_nodes as n
    left join temp.supported_nodes as s
        on n.pair_key = s.pair_key and n.node = s.t.node and _store.is_supported(s.support)
    where not n.in_hypothesis
    group by n.pair_key
    having count(distinct n.node) <= 10
)

select s.pair_key
from temp.supported_nodes as s
inner join texts on s.pair_key = texts.pair_key
left join temp.batch_lists as unit on s.h.lemma = unit.lemma and unit.list = 'unit'
group by s.pair_key, texts.unused
having
    texts.unused = 0
    or bool_and(
        _store.is_supported(s.support) or s.mass < 3 or s.how in ('number', 'antonym', 'hyponym')
        or (s.h.pos = 'n' and s.t.pos = 'n' and s.how in ('resnik', 'pos'))
        or (unit.lemma is not null and s.t.node is not null)
    )
