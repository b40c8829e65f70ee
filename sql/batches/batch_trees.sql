-- One row is a token of the batch in ClearNLP's shape and labels, which the rules read: as its
-- parser gave it, or as sql/triplets/schemes/ converted it.
-- Parameters: $first_parse, $last_parse.
-- noqa: disable=AM04,AM07
select
    t.* exclude (morph),
    t.lemma = 'be' as is_copula
from temp.batch_tokens as t
where t.morph is null
union all by name
select *
from _store.trees
where parse_id between $first_parse and $last_parse
