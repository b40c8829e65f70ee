-- One row is a pair with the one rewrite of a kind that the seed picks among its candidates. The
-- pick depends on the pair's own sentences alone.
-- Parameters: $seed, $entailed_only.
select
    p.pair_id,
    p.position,
    p.task,
    p.text,
    p.hypothesis,
    p.gold,
    _store.sentences_hash(p.text, p.hypothesis) as sentences,
    c.file,
    c.splices
from temp.candidate_splices as c
inner join temp.parents as p on c.pair_key = p.pair_key
where p.gold = 'entailment' or not $entailed_only
qualify row_number() over (
    partition by c.pair_key, c.file order by md5(concat($seed, sentences, to_json(c.splices)))
) = 1
