-- The least support at which a word counts as supported: that of a broader word or a partial name.
create or replace macro _store.least_support() as 0.7
