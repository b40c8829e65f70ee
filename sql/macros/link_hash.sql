-- A triplet's label and dependent as one number, the same in every release of DuckDB.
create or replace macro _store.link_hash(label, dependent) as
(md5_number_lower(label || ' ' || dependent) >> 1)::bigint
