-- One row is a word list of operators, with what they do: to their own phrase or complement, and
-- to the rest of their clause. `place` is where one must stand to count.
select
    kinds.list,
    kinds.place,
    kinds.own,
    kinds.rest,
    kinds.is_negative
from (
    values
    ('like_some', 'determiner', 'up', 'up', false),
    ('like_every', 'determiner', 'down', 'up', false),
    ('like_any', 'determiner', 'down', 'up', false),
    ('like_no', 'determiner', 'down', 'down', true),
    ('like_not_every', 'determiner', 'up', 'down', true),
    ('like_most', 'determiner', 'flat', 'up', false),
    ('like_the', 'determiner', 'flat', 'up', false),
    ('like_exactly', 'determiner', 'flat', 'flat', false),
    ('like_not', 'adverb', 'up', 'down', true),
    ('like_without', 'preposition', 'down', 'up', true),
    ('like_refuse', 'verb', 'down', 'up', true),
    ('like_deny', 'verb', 'down', 'up', true),
    ('like_if', 'conjunction', 'down', 'up', false),
    ('like_whether', 'conjunction', 'flat', 'up', false),
    ('no_operator', 'anywhere', 'up', 'up', false)
) as kinds (list, place, own, rest, is_negative)
