-- One row is a clause that is not asserted. A mark holds for its clause's complements and conjuncts
-- too, except that "but" starts afresh.
with recursive unasserted as (
    select
        pair_key,
        side,
        token,
        kind,
        cue
    from temp.marked_clauses
    union
    select
        u.pair_key,
        u.side,
        w.token,
        u.kind,
        u.cue
    from unasserted as u
    inner join temp.pair_words as w
        on u.pair_key = w.pair_key and u.side = w.side and u.token = w.head
    anti join temp.conjuncts as c
        on w.pair_key = c.pair_key and w.side = c.side and w.token = c.token and c.joiner = 'but'
    where
        w.dep in ('ccomp', 'xcomp') or (w.dep = 'conj' and u.kind != 'modal')
        or (w.dep = 'pobj' and u.kind = 'alternative')
)

select * from unasserted
