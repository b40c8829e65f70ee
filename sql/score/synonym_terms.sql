-- One row is a term and a synonym of it, by their numbers. There is none unless $use_synonyms.
-- Parameters: $language, $use_synonyms.
select
    word.term_id as id,
    other.term_id as synonym_id,
    s.pos
from synonyms as s
inner join _store.terms as word on s.lemma = word.term
inner join _store.terms as other on s.synonym = other.term
where $use_synonyms and s.language = $language
