-- What near-duplicates share: the wording of both sides, without the articles of English.
create or replace macro _store.likeness(text, hypothesis) as
md5_number(
    regexp_replace(
        ' ' || _store.wording(text) || ' ' || chr(10) || ' ' || _store.wording(hypothesis),
        ' (a|an|the) ', ' ', 'g'
    )
)
