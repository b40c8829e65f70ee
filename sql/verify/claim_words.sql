-- One row is a word of a claim that its source should support, with how much it says. In text
-- without capitals, a noun that WordNet lacks is taken for a name.
with known as (
    select distinct s.lemma
    from _store.senses as s
    semi join temp.text_words as w on s.lemma = w.lemma
)

select
    c.claim_key,
    c.source,
    w.*,  -- noqa: AM04
    case
        when w.value is not null or regexp_matches(w.form, '^\d') then 'number'
        when not regexp_matches(w.form, '\pL') then 'word'
        when w.tag like 'NNP%' and w.written != lower(w.written) then 'name'
        when w.token > 1 and w.written != lower(w.written) and w.pos = 'a' then 'name'
        when known.lemma is null and w.pos = 'n' and c.text[2:] = lower(c.text[2:]) then 'name'
        else 'word'
    end as kind,
    case
        when kind != 'word' then 2
        when w.pos = 'n' then 1
        when w.pos in ('v', 'a') then 0.7
        else 0.3
    end::double as weight
from temp.asserting_claims as c
inner join temp.text_words as w on c.parse_id = w.parse_id
left join known on w.lemma = known.lemma
anti join temp.checking_words as chat on w.lemma = chat.entry and chat.list != 'courtesy'
anti join word_lists as l on w.lemma = l.lemma and l.list in ('light', 'reporting', 'negator')
where
    w.is_content and w.pos is not null
    -- A label, as in "Price: $40", is the writer's own.
    and not (
        w.entity is null
        and w.end_offset < length(regexp_extract(c.text, '^(?:[\pL-]+ ){0,2}[\pL-]+: '))
    )
