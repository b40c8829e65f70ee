-- One row is a word that is not asserted though no verb above it says so: it stands under "unable"
-- or "instead of", is the purpose of an action, is asked for, or is made an exception of.
with listed as (
    select
        w.*,
        l.list
    from temp.pair_words as w
    inner join temp.batch_lists as l on w.lemma = l.lemma
)

select
    w.pair_key,
    w.side,
    w.token,
    'denial' as kind,
    s.phrase as cue
from temp.pair_words as w
semi join temp.downward_words as d
    on w.pair_key = d.pair_key and w.side = d.side and w.token = d.token
inner join _store.scopes as s on w.parse_id = s.parse_id and w.token = s.token
where s.list in ('like_refuse', 'like_without') and w.pos = 'v' and w.dep in ('xcomp', 'pcomp')
union all
select
    w.pair_key,
    w.side,
    w.token,
    'belief' as kind,
    'in order to' as cue
from temp.pair_words as w
inner join temp.pair_words as marker
    on w.pair_key = marker.pair_key and w.side = marker.side and w.token = marker.head
inner join temp.pair_words as deed
    on w.pair_key = deed.pair_key and w.side = deed.side and w.head = deed.token
-- Of what is going on, as in "jumps to catch a ball", people take the purpose for a part.
where w.dep = 'advcl' and marker.tag = 'TO' and deed.tag = 'VBD'
union all
-- A request: a bare verb with nothing but "please" before it.
select
    pair_key,
    side,
    token,
    'question' as kind,
    'a request' as cue
from temp.pair_words
where dep != 'intj' and regexp_matches(form, '\pL')
qualify
    token = min(token) over (partition by pair_key, side, sentence)
    and dep = 'ROOT' and tag = 'VB'
union all
select
    w.pair_key,
    w.side,
    object.token,
    'exception' as kind,
    w.form as cue
from listed as w
inner join temp.pair_words as object
    on w.pair_key = object.pair_key and w.side = object.side and w.token = object.head
-- "Nobody except Tim" does say it of Tim.
anti join listed as n
    on w.pair_key = n.pair_key and w.side = n.side and n.list in ('like_no', 'like_not')
where w.list = 'excepting' and object.dep = 'pobj'
