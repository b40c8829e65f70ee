-- One row is how many copies of itself a pair has on average, itself among them. Copies are no new
-- evidence, so a test divides its counts by this (Kish's design effect).
with copies as (
    select count(*) as n from temp.audit_pairs
    group by likeness, gold
)

select sum(n * n) / sum(n) as copies from copies
