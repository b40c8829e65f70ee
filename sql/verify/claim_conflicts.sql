-- One row is a word of a claim that its source gainsays, with the reason.
with links as materialized (
    select
        e.parse_id,
        e.label,
        e.head as verb,
        e.dependent as party,
        v.head_lemma as verb_lemma,
        v.phrase as verb_phrase,
        v.negator,
        w.tag in ('VBD', 'VBZ', 'VBP') or ends_with(w.form, 'ed') as is_finite,
        v.non_factive,
        n.head_lemma as party_lemma,
        n.parts as party_parts,
        n.class = 'noun' as is_common,
        if(n.class = 'noun', 'the ' || lower(n.phrase), n.phrase) as party_phrase
    from _store.edges as e
    inner join _store.nodes as v on e.parse_id = v.parse_id and e.head = v.node
    inner join _store.nodes as n on e.parse_id = n.parse_id and e.dependent = n.node
    inner join temp.text_words as w on e.parse_id = w.parse_id and e.head = w.token
    where e.label in ('subj', 'obj') and v.is_predicate and n.pos = 'n'
),

claimed as materialized (
    select
        c.claim_key,
        l.*  -- noqa: AM04
    from temp.asserting_claims as c
    inner join links as l on c.parse_id = l.parse_id
),

told as materialized (
    select
        d.claim_key,
        l.*  -- noqa: AM04
    from temp.drawn_sentences as d
    inner join links as l on d.parse_id = l.parse_id
),

-- How many words of each text deny something.
denials as materialized (
    select
        w.parse_id,
        count(distinct w.token) filter (l.list is not null or w.form = 'yet') as words
    from temp.text_words as w
    left join word_lists as l
        on
            w.lemma = l.lemma
            and l.list in ('negator', 'like_not', 'like_without', 'like_refuse', 'like_deny')
    group by w.parse_id
),

-- Each claim's best sentence, and how many denials the two have between them.
best as materialized (
    select
        c.claim_key,
        j.parse_id,
        own.words + theirs.words as denials
    from temp.asserting_claims as c
    inner join temp.joined_sentences as j on c.claim_key = j.claim_key
    inner join denials as own on c.parse_id = own.parse_id
    inner join denials as theirs on j.parse_id = theirs.parse_id
    where j.pick = 1
),

-- A party that the source has with the same verb, and only in the other role.
reversed as (
    select
        c.claim_key,
        c.verb,
        c.verb_phrase,
        c.label,
        c.party,
        c.party_phrase
    from claimed as c
    inner join told as t
        on
            c.claim_key = t.claim_key and c.verb_lemma = t.verb_lemma
            and c.party_lemma = t.party_lemma
    anti join word_lists as l on c.verb_lemma = l.lemma and l.list in ('reciprocal', 'light')
    group by all
    having not bool_or(c.label = t.label)
)

select
    s.claim_key,
    unnest([s.party, s.verb, o.party]) as node,
    'roles' as kind,
    format(
        'in the source it is {} that {} {}', o.party_phrase, s.verb_phrase, s.party_phrase
    ) as reason
from reversed as s
inner join reversed as o on s.claim_key = o.claim_key and s.verb = o.verb
where s.label = 'subj' and o.label = 'obj'
union all
-- The source has the verb with one of its parties, and someone else for the other. In a longer
-- claim, that is most often the same party by another name.
select
    c.claim_key,
    c.party as node,
    'roles' as kind,
    min(if(
        c.label = 'subj',
        format('in the source it is {} that {} {}', t.party_phrase, t.verb_phrase, u.party_phrase),
        format('in the source {} {} {}', u.party_phrase, t.verb_phrase, t.party_phrase)
    )) as reason
from claimed as c
inner join claimed as d on c.claim_key = d.claim_key and c.verb = d.verb and c.label != d.label
inner join told as t
    on c.claim_key = t.claim_key and c.verb_lemma = t.verb_lemma and c.label = t.label
inner join told as u
    on
        t.claim_key = u.claim_key and t.parse_id = u.parse_id and t.verb = u.verb
        and d.label = u.label and list_has_any(d.party_parts, u.party_parts)
inner join temp.word_standings as w on c.claim_key = w.claim_key and c.party = w.token
anti join word_lists as l on c.verb_lemma = l.lemma and l.list in ('light', 'reporting')
where w.anywhere = 1 and w.is_short and t.is_finite
group by c.claim_key, c.party
having
    bool_and(c.is_common = t.is_common)
    and not list_has_any(list(t.parse_id), any_value(w.parse_ids))
union all
select
    c.claim_key,
    c.verb as node,
    'negation' as kind,
    if(
        c.negator is null,
        format('the source has “{}” under “{}”', min(t.verb_phrase), min(t.negator)),
        format('the source has “{}” without a negation', min(t.verb_phrase))
    ) as reason
from claimed as c
inner join told as t on c.claim_key = t.claim_key and c.verb_lemma = t.verb_lemma
inner join best as b on c.claim_key = b.claim_key
where b.denials = 1 and c.non_factive is null
group by c.claim_key, c.verb, c.negator
having
    bool_and((c.negator is null) != (t.negator is null))
    and bool_or(
        t.parse_id = b.parse_id and c.label = t.label and c.party_lemma = t.party_lemma
        and t.non_factive is null
    )
union all
select
    r.claim_key,
    r.node,
    'number' as kind,
    format('the source says {}, not {}', r.theirs, w.phrase) as reason
from temp.number_rivals as r
inner join temp.word_standings as w on r.claim_key = w.claim_key and r.node = w.token
where not r.is_met and r.theirs is not null and (w.anywhere < 1 or r.has_close_rival)
union all
select
    w.claim_key,
    w.node,
    'opposite' as kind,
    format('the source says “{}”, not “{}”', min(t.written), w.written) as reason
from temp.word_standings as w
inner join best as b on w.claim_key = b.claim_key
inner join temp.text_words as t on b.parse_id = t.parse_id and w.dep = t.dep
semi join _store.antonyms as a
    on w.lemma = a.lemma and t.lemma = a.antonym and (a.is_direct or w.is_short)
anti join temp.claim_words as own on w.claim_key = own.claim_key and t.lemma = own.lemma
where w.nearby < 1 and w.pos = t.pos and b.denials = 0
group by w.claim_key, w.node, w.written
union all
-- The best sentence has all of a short claim but a name, and another of that type in its place.
select
    w.claim_key,
    w.node,
    'name' as kind,
    format('the source says {}, not {}', min(t.phrase), w.phrase) as reason
from temp.word_standings as w
inner join best as b on w.claim_key = b.claim_key
inner join temp.text_words as t
    on b.parse_id = t.parse_id and w.entity = t.entity and w.dep = t.dep and w.tag = t.tag
anti join temp.claim_words as own on w.claim_key = own.claim_key and t.lemma = own.lemma
anti join temp.word_standings as other
    on w.claim_key = other.claim_key and w.node != other.node and other.at_best = 0
where w.is_short and w.kind = 'name' and w.anywhere = 1 and w.at_best = 0 and w.dep = 'pobj'
group by w.claim_key, w.node, w.phrase
