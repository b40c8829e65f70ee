-- One row is a token of the batch in ClearNLP's shape and labels, which the rules read: as its
-- parser gave it, or as sql/triplets/schemes/ converted it.
-- noqa: disable=AM04,AM07
select
    t.* exclude (morph),
    t.lemma = 'be' as is_copula
from _store.batch_tokens as t
where t.morph is null
union all by name
select *
from _store.trees
where
    parse_id >= coalesce(getvariable('first_parse'), 0)
    and parse_id <= coalesce(getvariable('last_parse'), 2147483647)
