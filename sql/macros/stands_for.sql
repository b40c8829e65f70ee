-- Whether a pronoun agrees with a noun: in number, in gender and in being a person.
create or replace macro _store.stands_for(  -- noqa: PRS
    pronoun, pronoun_gender, gender, class, tag, is_subject
) as
case
    when pronoun_gender is not null and gender is not null then pronoun_gender = gender
    when pronoun_gender is not null
        then class = 'person' or (is_subject and (class = 'name' or tag = 'NN'))
    when pronoun in ('it', 'its') then class != 'person' and gender is null and tag in ('NN', 'NNP')
    when pronoun in ('they', 'their') then tag in ('NNS', 'NNPS') or class = 'organisation'
    else false
end
