-- The distinct tags in a value, between separators or in a JSON list; null alone, if it has none.
-- Without a separator, the value is its one tag.
create or replace macro _store.tags(given, separator) as
if(
    separator is null,
    [given],
    coalesce(
        nullif(
            list_distinct([
                nullif(trim(part), '') for part in coalesce(
                    if(given like '[%', try(from_json(given, '["varchar"]')), null),
                    string_split(given, separator)
                )
            ]),
            []
        ),
        [null]
    )
)
