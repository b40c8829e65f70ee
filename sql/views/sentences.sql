-- One row is a sentence of a document that `build-db --corpus` loaded.
--
-- corpus: The corpus's name.
-- document: The document's id, or its path in the folder.
-- position: The sentence's place in the document, from 1.
-- start_offset: The characters before it in the document.
-- end_offset: The characters up to its end, so that document[start_offset:end_offset] is it.
-- text: The sentence.
select
    s.corpus,
    s.document,
    s.position,
    s.start_offset,
    s.end_offset,
    t.text
from _store.sentences as s
inner join _store.texts as t on s.text_id = t.text_id
