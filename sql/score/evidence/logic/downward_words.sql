-- One row is a word in a downward context. "The" is looked through, as in a proof.
select
    w.pair_key,
    w.side,
    w.token
from temp.pair_words as w
inner join _store.scopes as o on w.parse_id = o.parse_id and w.token = o.token
where o.list != 'like_the'
group by all
having _store.composed(list(o.effect)) = 'down'
