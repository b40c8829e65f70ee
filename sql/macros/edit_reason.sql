-- An edit in words. `place` is as `mark_of` gives it, and `detail` is the word that a negation
-- reverses, or what a dropped verb does.
create or replace macro _store.edit_reason(
    edit, old, new, relation, polarity, place, is_safe, detail
) as
case
    when edit = 'negate' and relation = 'negation'
        then format(
            '“{}” is under “{}” in the {} only',
            detail, coalesce(old, new), if(old is null, 'hypothesis', 'text')
        )
    when edit = 'negate' and relation is null then 'the two sides negate different words'
    when edit = 'negate' and coalesce(old = new, true)
        then if(old = new, 'both sides negate the same words', 'two negations cancel')
    when edit = 'negate' then format('“{}” negates what “{}” does', new, old)
    when edit = 'delete' and detail is not null then format('“{}” is dropped, and {}', old, detail)
    else case edit
        when 'delete' then format('“{}” is dropped', old)
        when 'insert' then format('“{}” is added', new)
        else format(
            '“{}” is replaced by {}“{}”', old,
            if(relation in ('broader', 'narrower'), 'the ' || relation || ' ', ''), new
        )
    end || case
        when relation is null then ', and it is not known whether that is safe'
        when relation not in ('broader', 'narrower')
            then ', ' || case relation
                when 'same' then 'which says the same'
                when 'close' then 'which says nearly the same'
                when 'similar' then 'which is related, but may say more'
                when 'converse' then 'its converse, and the two parties change places'
                when 'opposite' then 'its opposite'
                when 'denied opposite' then 'its opposite, which is negated'
                when 'sister' then 'a different one of the same kind'
                when 'number' then 'another number'
                when 'name' then 'another name'
                when 'pronoun' then 'which stands for somebody else'
                when 'degree' then 'and neither degree follows from the other'
                when 'tense' then 'which speaks of another time'
                when 'qualified' then 'and the rest does not hold alike with and without it'
                else 'and no relation between them is known'
            end
        when is_safe is null then ', but the polarity there differs between the sides'
        when polarity = 'flat' then place || ', where neither broadening nor narrowing is safe'
        when place = ''
            then if(is_safe, ', which only says less', ', which says more than the text')
        else
            place || ', where ' || if(relation = 'broader', 'broadening', 'narrowing')
            || if(is_safe, ' is safe', ' says more than the text')
    end
end
