-- One row is a token on one side of a pair, as the parser gave it.
--
-- token: Its number in the text or hypothesis, from 1.
-- sentence: Its sentence's number, from 1.
-- form: The word as written.
-- lemma: Its lemma, in lower case.
-- pos: Its universal part of speech, such as VERB.
-- tag: Its fine-grained part of speech, such as VBD.
-- dep: The parser's label for the link from its head.
-- head: Its head's token number; null for a sentence's root.
-- entity: The type of the named entity that it is part of, such as PERSON.
-- start_offset: The characters before it in the text or hypothesis.
-- end_offset: The characters up to its end, so that text[start_offset:end_offset] is it.
select
    s.dataset,
    s.pair_id,
    s.side,
    t.token,
    t.sentence,
    t.form,
    t.lemma,
    t.pos,
    t.tag,
    t.dep,
    t.head,
    t.entity,
    t.start_offset,
    t.end_offset
from _store.all_sides as s
inner join _store.tokens as t on s.parse_id = t.parse_id
