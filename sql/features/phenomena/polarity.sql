-- One row is a pair whose sides differ in a word that stands in a downward context.
with downward as (
    select
        w.pair_key,
        w.side,
        w.lemma
    from temp.pair_words as w
    inner join _store.scopes as s on w.parse_id = s.parse_id and w.token = s.token
    where w.is_content and s.list != 'like_the'
    group by w.pair_key, w.side, w.token, w.lemma
    having _store.composed(list(s.effect)) = 'down'
)

select distinct
    d.pair_key,
    'downward_context' as name
from downward as d
anti join temp.pair_words as other
    on d.pair_key = other.pair_key and d.lemma = other.lemma and d.side != other.side
