-- One row is a pronoun that opens a claim, with the subject of an earlier claim that it stands for.
with subjects as (
    select
        c.answer_key,
        c.claim_key,
        w.token,
        w.phrase,
        w.tag,
        w.class,
        min(l.list) as gender
    from temp.asserting_claims as c
    inner join temp.text_words as w on c.parse_id = w.parse_id
    inner join temp.text_words as part on w.parse_id = part.parse_id and w.node = part.node
    left join word_lists as l on part.form = l.lemma and l.list in ('male', 'female')
    where w.dep in ('nsubj', 'nsubjpass') and w.tag like 'NN%'
    group by all
),

pronouns as (
    select
        c.answer_key,
        c.claim_key,
        w.start_offset,
        w.end_offset,
        w.tag = 'PRP$' as is_possessive,
        case
            when w.form in ('he', 'his') then 'male'
            when w.form in ('she', 'her') then 'female'
            when w.form in ('they', 'their') then 'plural'
            when w.form in ('it', 'its') then 'neuter'
        end as kind
    from temp.asserting_claims as c
    inner join temp.text_words as w on c.parse_id = w.parse_id
    -- "It is likely that" stands for nothing.
    left join temp.text_words as clause
        on
            w.parse_id = clause.parse_id and w.head = clause.head and w.form = 'it'
            and clause.dep in ('ccomp', 'xcomp')
    where w.dep in ('nsubj', 'nsubjpass', 'poss') and clause.token is null
    qualify row_number() over (partition by c.claim_key order by w.token) = 1
),

opened as (
    select
        c.claim_key,
        min(w.start_offset) as first_noun
    from temp.asserting_claims as c
    inner join temp.text_words as w on c.parse_id = w.parse_id
    where w.tag like 'NN%' and w.class not in ('time', 'number')
    group by c.claim_key
)

select
    p.claim_key,
    p.start_offset as start,  -- noqa: RF04
    p.end_offset as "end",
    arg_max(
        if(s.tag in ('NN', 'NNS'), 'the ' || lower(s.phrase), s.phrase), (s.claim_key, -s.token)
    ) || if(p.is_possessive, '''s', '') as words,
    null::varchar as tag
from pronouns as p
inner join subjects as s on p.answer_key = s.answer_key
left join opened on p.claim_key = opened.claim_key
where
    s.claim_key between p.claim_key - 3 and p.claim_key - 1
    and coalesce(opened.first_noun > p.start_offset, true) and case p.kind
        when 'plural' then s.tag in ('NNS', 'NNPS')
        when 'neuter' then s.tag in ('NN', 'NNP') and s.class != 'person' and s.gender is null
        else coalesce(s.gender = p.kind, s.class = 'person' and p.kind is not null)
    end
group by p.claim_key, p.start_offset, p.end_offset, p.is_possessive
