-- The offsets of the characters that a list of spans covers, each once. A span is [start, end].
create or replace macro _store.characters(spans) as
list_distinct(flatten([range(each[1], each[2]) for each in spans]))
