-- Whether a lemma is another's initials, as "u.n." and "un" are those of "united_nations".
create or replace macro _store.abbreviates(short, long) as
replace(short, '.', '') = regexp_replace(long, '(?:^|_)(\w)[^_]*', '\1', 'g')
