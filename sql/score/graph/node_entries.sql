-- One row is a node of a pair with the entry under which it is looked up in WordNet. Where that
-- lacks a collapsed phrase, its head stands in; a person's name is no word.
-- noqa: disable=AM04
select
    n.*,
    case
        when n.lemma in (select s.lemma from temp.pair_senses as s) then n.lemma
        when n.class not in ('person', 'number') then n.head_lemma
    end as entry
from temp.pair_nodes as n
