-- One row is a compared word, in the order in which Python finds those that both sides keep.
select
    pair_key,
    side,
    token,
    key
from temp.compared_words
order by pair_key, side, token
