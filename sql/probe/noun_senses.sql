-- One row is a noun of the batch or of the word lists, with its commonest sense. It `is_clear` if
-- none of its next two senses is another sort of thing that one can point at.
with wanted as (
    select lemma from temp.pair_phrases
    where pos = 'NOUN'
    union
    select entry as lemma from temp.rewriting_words
),

senses as (
    select
        s.lemma,
        s.rank,
        s.synset_id,
        y.category[6:] as category,
        first(y.category[6:]) over (partition by s.lemma order by s.rank) as first_category
    from _store.senses as s
    semi join wanted on s.lemma = wanted.lemma
    inner join _store.synsets as y on s.synset_id = y.synset_id
    where s.pos = 'n' and s.rank <= 3
)

select
    lemma,
    arg_min(synset_id, rank) as synset_id,
    min(synset_id)
    filter (rank = 2 and senses.category = 'artifact' and first_category = 'artifact')
        as second_synset_id,
    first_category as category,
    first_category in ('person', 'animal', 'artifact', 'food', 'plant', 'object') as is_concrete,
    not bool_or(
        senses.category != first_category
        and senses.category in ('animal', 'artifact', 'group', 'location', 'plant', 'communication')
        and (first_category, senses.category) != ('food', 'plant')
    ) as is_clear
from senses
group by lemma, first_category
