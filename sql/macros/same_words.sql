-- Whether two texts differ at most in white space, and in how their accents are encoded.
create or replace macro _store.same_words(one, other) as
regexp_replace(nfc_normalize(one), '[\s\pZ]', '', 'g')
= regexp_replace(nfc_normalize(other), '[\s\pZ]', '', 'g')
