-- A change to one side of a pair: `words` take the place of the characters between two offsets.
-- With a `tag`, the last of them is a lemma, which is to be inflected so.
create or replace macro _store.splice(side, first_offset, last_offset, words, tag) as
{
    'side': side::varchar,
    'start': first_offset::int,
    'end': last_offset::int,
    'words': words::varchar,
    'tag': tag::varchar
}
