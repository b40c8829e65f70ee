-- One row is a pair whose sides are the same statement but for one or two edits. All of them
-- broaden, or all narrow, under the same mark.
with doubtful as (
    select pair_key from temp.pair_words
    where form = '?'
    union
    -- People take "not exactly sure" and "not really happy" for denials of the adjective itself.
    select w.pair_key
    from temp.partnered_words as w
    inner join temp.partnered_words as head
        on w.pair_key = head.pair_key and w.side = head.side and w.head = head.token
    where
        w.is_free and w.dep in ('advmod', 'amod') and w.token < head.token
        and head.pos = 'a' and not head.is_free
    union
    -- Of the flat marks, only that of a count, as in "exactly three", is meant strictly.
    select w.pair_key
    from temp.partnered_words as w
    inner join _store.scopes as s on w.parse_id = s.parse_id and w.token = s.token
    inner join _store.words as beside
        on s.parse_id = beside.parse_id and s.operator_token + 1 = beside.token
    where
        not w.is_kept and s.effect = 'flat' and s.list != 'like_the'
        and not (s.list = 'like_exactly' and beside.tag = 'CD')
)

select e.pair_key
from temp.judged_edits as e
anti join doubtful on e.pair_key = doubtful.pair_key
where not e.is_silent and (e.relation = 'same' and e.edit in ('insert', 'delete')) is not true
group by e.pair_key
having
    count(*) <= 2 and count(distinct e.relation) = 1 and count(distinct e.polarity) = 1
    and bool_and(coalesce(e.relation, '') in ('broader', 'narrower') and not e.reframes)
