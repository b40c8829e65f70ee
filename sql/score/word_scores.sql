-- One row is a pair's score: the weight of the words that were found.
select
    p.pair_key,
    p.task,
    round(coalesce(sum(m.weight) filter (m.text_word is not null), 0), 10) as score,
    []::varchar[] as checks
from temp.batch_pairs as p
left join temp.word_overlap as m on p.pair_key = m.pair_key
group by all
order by p.pair_key
