-- One row is a pair with a construction that one of its sides has.
with lists as (
    select
        list(lemma) filter (list = 'negator') as negators,
        list(lemma) filter (list = 'non_factive') as non_factives,
        list(lemma) filter (list = 'conditional') as conditionals,
        list(lemma) filter (list = 'quantifier') as quantifiers
    from temp.batch_lists
),

negators as (
    select
        w.pair_key,
        'negation_in_' || w.side as name
    from temp.pair_words as w
    cross join lists
    anti join temp.pair_words as later
        on w.parse_id = later.parse_id and w.token + 1 = later.token and later.lemma = 'only'
    where list_contains(lists.negators, w.lemma) or w.lemma = 'without' or w.dep = 'neg'
),

under_parents as (
    select
        w.pair_key,
        unnest([
            if(
                w.dep in ('ccomp', 'xcomp', 'acl')
                and list_contains(lists.non_factives, parent.lemma),
                'non_factive', null
            ),
            if(w.tag = 'RBS' and parent.pos in ('a', 'r'), 'superlative', null)
        ]) as name
    from temp.pair_words as w
    cross join lists
    inner join temp.pair_words as parent
        on w.pair_key = parent.pair_key and w.side = parent.side and w.head = parent.token
    where w.dep in ('ccomp', 'xcomp', 'acl') or w.tag = 'RBS'
),

single_words as (
    select
        w.pair_key,
        unnest([
            if(bool_or(w.is_passive and w.dep != 'amod'), 'passive', null),
            if(bool_or(w.tag = 'MD' and w.lemma not in ('will', 'shall')), 'modal', null),
            if(
                bool_or(w.dep = 'mark' and list_contains(lists.conditionals, w.lemma)),
                'conditional', null
            ),
            if(
                bool_or(w.tag in ('JJS', 'RBS') and w.lemma not in ('most', 'least')),
                'superlative', null
            ),
            if(
                bool_or(list_contains(lists.quantifiers, w.form) and w.tag != 'RBS'),
                'quantifier', null
            ),
            if(bool_or(w.dep = 'appos'), 'apposition', null),
            if(bool_or(w.dep = 'conj'), 'coordination', null),
            if(bool_or(w.dep = 'relcl'), 'relative_clause', null),
            if(bool_or(w.side = 'text' and w.sentence > 1), 'several_sentences', null)
        ]) as name
    from temp.pair_words as w
    cross join lists
    group by w.pair_key
),

marked as (
    select * from negators
    union
    select * from under_parents
    union
    select * from single_words
)

select
    pair_key,
    name
from marked
where name is not null
