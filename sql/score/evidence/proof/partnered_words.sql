-- One row is a compared word with its counterpart on the other side, kept or replaced, if it has
-- one. The rest of a replaced name or collocation, and a replaced verb's particle, go with it.
with replaced as (
    select
        r.pair_key,
        unnest(['text', 'hypothesis']) as side,
        unnest([r.t.token, r.h.token]) as token,
        unnest([r.h.token, r.t.token]) as partner,
        unnest([r.t.is_whole, r.h.is_whole]) and r.h.moved_word is null as is_whole
    from temp.replacements as r
)

select
    w.* exclude (partner),  -- noqa: AM04
    w.partner is not null as is_kept,
    coalesce(w.partner, r.partner) as partner,
    r.partner is null and w.partner is null and whole.is_whole is not true as is_free
from temp.marked_words as w
left join replaced as r on w.pair_key = r.pair_key and w.side = r.side and w.token = r.token
left join replaced as whole
    on
        w.pair_key = whole.pair_key and w.side = whole.side
        and if(w.dep = 'prt', w.head, w.node) = whole.token
