-- One row is a text's word with a word of the batch that it implies by WordNet: what its action
-- entails or causes, a similar adjective, or a whole that it is part of, up to three steps away.
with recursive implied as (
    select
        s.lemma,
        p.target_id as synset_id,
        1 as steps
    from temp.pair_senses as s
    semi join temp.weak_couples as c on s.lemma = c.text_lemma and s.pos = c.text_pos
    inner join temp.pair_pointers as p on s.synset_id = p.synset_id
    where s.rank <= 2 and p.relation in ('part_of', 'entails', 'causes', 'similar')
    union
    select
        implied.lemma,
        p.target_id as synset_id,
        implied.steps + 1 as steps
    from implied
    inner join _store.pointers as p on implied.synset_id = p.synset_id
    where p.relation = 'part_of' and implied.steps < 3
)

select distinct
    implied.lemma,
    s.lemma as implication
from implied
inner join temp.pair_senses as s on implied.synset_id = s.synset_id
where s.rank <= 3
