-- One row is a node that is known to be male or female, by the first of its words that tells.
with words as (
    select
        pair_key,
        in_hypothesis,
        node,
        -- "The king's horse" is no king, but "Mr Smith" is a Mr.
        unnest(if(class in ('person', 'name'), string_split(lemma, '_')[:2], [head_lemma])) as word,
        lemma
    from temp.pair_nodes
    -- The parser takes many a first name for a place.
    where class not in ('verb', 'adjective') and (class != 'place' or lemma = head_lemma)
)

select
    w.pair_key,
    w.in_hypothesis,
    w.node,
    arg_min(l.list, strpos(w.lemma, w.word)) as gender
from words as w
inner join temp.batch_lists as l on w.word = l.lemma and l.list in ('male', 'female')
group by all
