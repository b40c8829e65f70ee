-- One row is a WordNet relation of any kind. Inverses, such as hyponym, are left implicit.
--
-- relation: What the target is to the source: hypernym, part_of, entails, pertains_to and so on.
-- synset: The source synset, as named in senses.
-- lemma: The source word; null when the relation holds for the whole synset.
-- target_synset: The target synset.
-- target_lemma: The target word; null when the relation holds for the whole synset.
select
    p.relation,
    origin.name as synset,
    p.lemma,
    target.name as target_synset,
    p.target_lemma
from _store.pointers as p
inner join _store.synsets as origin on p.synset_id = origin.synset_id
inner join _store.synsets as target on p.target_id = target.synset_id
