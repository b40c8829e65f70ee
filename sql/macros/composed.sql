-- The polarity that a list of operators' effects comes to: two reversals cancel, and nothing undoes
-- a flat one.
create or replace macro _store.composed(effects) as
case
    when list_contains(effects, 'flat') then 'flat'
    when len(effects) % 2 = 1 then 'down'
    else 'up'
end
