-- The polarity that a list of (token, effect, phrase, reach, is_root) of operators gives a word,
-- whether it is a determiner's own noun, and its place in words.
create or replace macro _store.mark_of(operators) as  -- noqa: PRS
{
    'polarity': _store.composed([each[2] for each in operators]),
    'heads_phrase': (true, 'phrase') in [(each[5], each[4]) for each in operators],
    'place': case
        when coalesce(len(operators), 0) = 0 then ''
        when len(operators) > 1
            then ' under “' || array_to_string([each[3] for each in operators], '” and “') || '”'
        when operators[1][3] = 'if' then ' inside an “if”'
        when operators[1][4] = 'phrase' then ' in the phrase with “' || operators[1][3] || '”'
        else ' under “' || operators[1][3] || '”'
    end
}
