-- One row is a node of the graph of one side of a pair, once a graph system has been scored.
--
-- node: Its number: that of its head in tokens.
-- phrase: Its words as written.
-- lemma: Its lemma; underscores join the words of a name, collocation or phrasal verb.
-- pos: Its WordNet part of speech.
-- entity: Its named-entity type.
-- class: The part of speech or entity type by which it is weighted.
-- value: What it amounts to, if it is a number.
-- negator: The word that negates it.
-- non_factive: The word, such as claim, under which it is not asserted.
select
    s.dataset,
    s.pair_id,
    s.side,
    n.node,
    n.phrase,
    n.lemma,
    n.pos,
    n.entity,
    n.class,
    n.value,
    n.negator,
    n.non_factive
from _store.all_sides as s
inner join _store.nodes as n on s.parse_id = n.parse_id
