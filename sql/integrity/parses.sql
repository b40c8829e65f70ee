-- One row is a check that nothing which a pair needs is missing, with the number of gaps.
select
    'every pair has its dataset, texts and parses' as name,
    (select count(*) from _store.pairs) - least(
        (select count(*) from pairs),
        (select count(*) from _store.all_pairs) + (select count(*) from answers)
    ) as problems
union all
select
    'every parse has tokens' as name,
    count(*) as problems
from _store.parses as p
anti join _store.tokens as t on p.parse_id = t.parse_id
union all
select
    'every pair has had the triplet rules applied' as name,
    count(*) as problems
from _store.all_sides as s
anti join _store.derived as d on s.parse_id = d.parse_id and d.layer = 'triplets'
union all
select
    'every vote has its pair' as name,
    count(*) as problems
from _store.votes as v
anti join _store.pairs as p on v.dataset_id = p.dataset_id and v.pair_id = p.pair_id
