-- A number with its noun: 1 pair, 1,200 pairs.
create or replace macro _store.counted(n, noun) as
format('{:,} {}{}', n::bigint, noun, if(n = 1, '', 's'))
