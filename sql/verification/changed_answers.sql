-- One row is a run with an answer whose question or documents have changed since it was checked.
select
    v.run_id,
    v.pair_key
from _store.verifications as v
inner join _store.pairs as p on v.pair_key = p.pair_key
inner join _store.answers as a on p.dataset_id = a.dataset_id and p.pair_id = a.pair_id
-- A migrated result has no digest. Its run is outdated, and stays whole until it is made again.
where v.digest not in (a.digest, '')
