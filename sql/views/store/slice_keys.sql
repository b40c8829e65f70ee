-- One row is a pair in a slice, built in or saved.
select
    replace(name, '_', '-') as slice,
    pair_key
from _store.phenomena
union all
select
    slice,
    pair_key
from _store.slice_members
