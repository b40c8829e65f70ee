-- A sentence without its case, its spacing and the punctuation that says nothing by itself.
create or replace macro _store.wording(sentence) as
trim(regexp_replace(lower(nfc_normalize(sentence)), '[\s\pZ.,;:!?"''`()‘’“”„«»…。，]+', ' ', 'g'))
