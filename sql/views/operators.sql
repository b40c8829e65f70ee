-- One row is an English word or phrase that sets the polarity of others. To add one, put it in the
-- table user_words under the list of one that behaves alike.
--
-- operator: The word, or the words joined by underscores.
-- list: Its word list, such as like_every.
-- place: What it must be in the sentence, such as a determiner.
-- own: What it does to its own phrase, complement or clause: up, down or flat.
-- rest: What it does to the rest of the clause that it stands in.
-- is_negative: Whether it is a kind of negation.
select
    replace(w.lemma, ' ', '_') as operator,  -- noqa: RF04
    k.list,
    k.place,
    k.own,
    k.rest,
    k.is_negative
from word_lists as w
inner join _store.operator_kinds as k on w.list = k.list
