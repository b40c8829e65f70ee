-- One row is a word that is said to have held only in the past: it follows "used to" or "gave up",
-- or stands with "formerly". A later "still" takes that back.
with cues as (
    select
        w.*,
        l.list
    from temp.pair_words as w
    left join temp.batch_lists as l on w.lemma = l.lemma and l.list in ('bygone', 'ceasing')
    anti join temp.pair_words as later
        on
            w.pair_key = later.pair_key and w.side = later.side and w.sentence = later.sentence
            and w.token < later.token and later.form = 'still'
    where l.list is not null or w.lemma = 'use'
),

habits as (
    select
        c.pair_key,
        c.side,
        marker.head as token,
        'used to' as cue
    from cues as c
    inner join temp.pair_words as marker
        on c.pair_key = marker.pair_key and c.side = marker.side and c.token + 1 = marker.token
    -- Not "is used to cut" or "a knife used to cut".
    where c.lemma = 'use' and marker.tag = 'TO' and not c.is_passive and c.dep != 'acl'
),

adverbs as (
    select
        pair_key,
        side,
        head as token,
        form as cue
    from cues
    where list = 'bygone' and dep = 'advmod' and token < head
),

-- The parser often takes the gerund for a noun, or for an adjective of its own object.
gerunds as (
    select
        c.pair_key,
        c.side,
        w.token,
        replace(c.lemma, '_', ' ') as cue
    from cues as c
    inner join temp.pair_words as w
        on
            c.pair_key = w.pair_key and c.side = w.side
            and c.token + len(string_split(c.lemma, '_')) = w.token
    anti join temp.downward_words as d
        on w.pair_key = d.pair_key and w.side = d.side and w.token = d.token
    where
        c.list is not null and c.tag in ('VBD', 'VBN', 'VBP', 'VBZ') and ends_with(w.form, 'ing')
)

select * from habits
union all
select * from adverbs
union all
select * from gerunds
