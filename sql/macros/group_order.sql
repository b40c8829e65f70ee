-- What groups are sorted by: each value's opening number, as in the band 10-19, and then its text.
create or replace macro _store.group_order(group_values) as
[(try_cast(regexp_extract(each, '^[\d.]+') as double), each) for each in group_values]
