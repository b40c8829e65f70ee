-- One row is a noun whose commonest sense falls under an everyday class, such as vehicle, with the
-- synsets above it. One that `is_offered` is in the word list of that class, and may be put in.
with classes as (
    select
        y.synset_id,
        split_part(w.entry, '/', 2) as class
    from temp.rewriting_words as w
    inner join _store.synsets as y on split_part(w.entry, '/', 1) = y.name
    where w.list = 'class'
),

lineages as (
    select
        n.lemma,
        n.synset_id,
        n.is_clear,
        n.second_synset_id,
        list(a.ancestor_id) as lineage,
        arg_min(classes.class, (a.distance, classes.class)) as class
    from temp.noun_senses as n
    inner join _store.ancestors as a on n.synset_id = a.synset_id
    left join classes on a.ancestor_id = classes.synset_id
    group by n.lemma, n.synset_id, n.is_clear, n.second_synset_id
),

second_classes as (
    select
        n.lemma,
        classes.class
    from temp.noun_senses as n
    inner join _store.ancestors as a on n.second_synset_id = a.synset_id
    inner join classes on a.ancestor_id = classes.synset_id
)

select
    lemma,
    synset_id,
    lineage,
    class,
    -- A tank is a vehicle or a vessel.
    is_clear and (
        second_synset_id is null
        or (lemma, class) in (select (s.lemma, s.class) from second_classes as s)
    ) as is_clear,
    lemma in (
        select w.entry from temp.rewriting_words as w
        where w.list = 'everyday_noun'
    ) as is_offered
from lineages
where class is not null
