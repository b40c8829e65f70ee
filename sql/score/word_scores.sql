-- One row is a pair's score in the run numbered run_id: the weight of the words that were found.
select
    p.pair_key,
    p.task,
    round(coalesce(sum(m.weight) filter (m.text_word is not null), 0), 10) as score,
    []::varchar[] as checks
from _store.batch_pairs as p
left join _store.word_matches as m on p.pair_key = m.pair_key and m.run_id = getvariable('run_id')
group by all
order by p.pair_key
