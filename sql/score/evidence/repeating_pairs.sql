-- One row is a pair whose text has every content word of its hypothesis.
select h.pair_key
from temp.content_words as h
left join temp.content_words as t
    on h.pair_key = t.pair_key and h.stem = t.stem and h.side != t.side
where h.side = 'hypothesis'
group by h.pair_key
having bool_and(t.pair_key is not null)
