-- One row is a word and a form that WordNet derives from it, or it from: invent, inventor.
--
-- lemma: A word.
-- pos: Its part of speech.
-- derivation: The related form.
-- derivation_pos: That form's part of speech.
select distinct
    p.lemma,
    origin.pos,
    p.target_lemma as derivation,
    target.pos as derivation_pos
from _store.pointers as p
inner join _store.synsets as origin on p.synset_id = origin.synset_id
inner join _store.synsets as target on p.target_id = target.synset_id
where p.relation = 'derivation'
