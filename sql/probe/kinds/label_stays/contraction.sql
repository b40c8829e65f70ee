-- Two words are contracted, or a contraction is written out.
-- One row is a candidate. The verb must follow its subject: "isn't it" is not "is not it".
with couples as (
    select
        unnest([split_part(entry, '/', 1), split_part(entry, '/', 2)]) as written,
        unnest([split_part(entry, '/', 2), split_part(entry, '/', 1)]) as rewritten
    from temp.rewriting_words
    where list = 'contraction'
),

neighbours as (
    select
        one.pair_key,
        one.side,
        one.start_offset,
        two.end_offset,
        one.form,
        replace(one.word || repeat(' ', two.start_offset - one.end_offset) || two.word, '’', '''')
            as written
    from temp.parent_words as one
    inner join temp.parent_words as two
        on one.pair_key = two.pair_key and one.side = two.side and one.token + 1 = two.token
    where
        two.next_word not in ('only', 'just', 'not', 'n''t', 'to', 'got', 'been')
        and regexp_full_match(two.next_word, '[a-z0-9]+')
        and regexp_full_match(one.form, '[A-Za-z][a-z]*')
        and if(
            two.dep = 'neg',
            one.pos = 'AUX' and two.next_tag not in ('PRP', 'EX') and one.token > 1
            and one.last_word not in (',', 'why', 'and', 'but') and one.form = one.word,
            -- Before a participle, "'s" may be "has"; and no verb is contracted before a gap.
            one.dep in ('nsubj', 'expl') and one.last_word != 'and'
            and (
                two.dep = 'aux' and two.next_tag in ('VBG', 'VB')
                or two.dep = 'ROOT' and two.next_tag in ('DT', 'JJ')
            )
        )
)

select
    n.pair_key,
    [
        _store.splice(n.side, n.start_offset, n.end_offset, n.form[1] || c.rewritten[2:], null)
    ] as splices
from neighbours as n
inner join couples as c on n.written = c.written
inner join temp.parent_sides as s on n.pair_key = s.pair_key and n.side = s.side
where '?' not in s.words
