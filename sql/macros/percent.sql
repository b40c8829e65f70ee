-- A share in words. Only all is 100%, and only none is 0%.
create or replace macro _store.percent(share) as
case
    when share > 0 and share < 0.005 then 'under 1'
    when share >= 0.995 and share < 1 then 'over 99'
    else round(100 * share)::int::varchar
end || '%'
