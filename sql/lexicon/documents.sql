-- One row is a synset as a document: its words, those of its hypernyms, its gloss and examples.
with synset_words as (
    select
        synset_id,
        string_agg(replace(lemma, '_', ' '), ' ' order by lemma) as words
    from _store.senses
    group by synset_id
),

broader as (
    select
        p.synset_id,
        string_agg(w.words, ' ' order by w.synset_id) as words
    from _store.pointers as p
    inner join synset_words as w on p.target_id = w.synset_id
    where p.relation in ('hypernym', 'similar')
    group by p.synset_id
)

select concat_ws(' ', w.words, broader.words, y.gloss, y.examples) as document
from _store.synsets as y
inner join synset_words as w on y.synset_id = w.synset_id
left join broader on y.synset_id = broader.synset_id
order by y.synset_id
