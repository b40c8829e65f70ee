-- Whether a pair is in the slice `chosen`. Where that is null, every pair is.
create or replace macro _store.in_slice(chosen, its_dataset, its_id) as
chosen is null or (its_dataset, its_id) in (
    select (members.dataset, members.pair_id) from _views.slice_pairs as members
    where members.slice = chosen
)
