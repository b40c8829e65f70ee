-- Whether the text says enough of a word for it to count as supported.
create or replace macro _store.is_supported(support) as support >= _store.least_support()
