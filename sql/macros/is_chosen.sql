-- Whether a dataset is the one `named`. Where that is null, every dataset is, but for rewrites.
create or replace macro _store.is_chosen(named, its_dataset) as
coalesce(its_dataset = named, its_dataset not in (select s.dataset from _store.rewrite_sets as s))
