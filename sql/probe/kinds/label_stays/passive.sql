-- An active clause is made passive.
-- One row is a candidate. The object must end the sentence, so that nothing attaches elsewhere.
with clauses as (
    select
        t.*,
        case
            when t.finite.tag = 'VBD' then if(t.is_object_plural, 'were', 'was')
            else if(t.is_object_plural, 'are', 'is')
        end as be,
        case
            when t.auxiliaries = 0 and t.verb.tag = 'VBD' then be
            -- "Beavers build dams" does not say that dams are built by beavers.
            when t.auxiliaries = 0 and t.subject.determiner != '' and t.object.determiner != ''
                then be
            when t.auxiliaries != 1 then null
            when t.finite.lemma = 'be' and t.verb.tag = 'VBG' then be || ' being'
            when t.finite.word = 'will' then 'will be'
            when t.finite.word = 'had' and t.verb.tag = 'VBN' then 'had been'
            when t.finite.lemma = 'have' and t.verb.tag = 'VBN'
                then if(t.is_object_plural, 'have been', 'has been')
        end as auxiliary
    from temp.transitives as t
    where t.object.phrase_end = t.words_end
)

select
    pair_key,
    [
        _store.splice(side, 0, subject.phrase_end, object.phrase, null),
        _store.splice(
            side, finite.start_offset, verb.end_offset, auxiliary || ' ' || verb.lemma, 'VBN'
        ),
        _store.splice(side, object.phrase_start, object.phrase_end, 'by ' || subject.phrase, null)
    ] as splices
from clauses
where auxiliary is not null
