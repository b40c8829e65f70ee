-- One row is a pair with a construction that one of its sides has.
with lists as (
    select
        list(lemma) filter (list = 'negator') as negators,
        list(lemma) filter (list = 'non_factive') as non_factives,
        list(lemma) filter (list = 'conditional') as conditionals,
        list(lemma) filter (list = 'quantifier') as quantifiers
    from _store.batch_lists
),

marked as (
    select
        w.pair_key,
        unnest([
            if(
                (list_contains(lists.negators, w.lemma) or w.lemma = 'without' or w.dep = 'neg')
                and coalesce(later.lemma, '') != 'only',
                'negation_in_' || w.side, null
            ),
            if(w.is_passive and w.dep != 'amod', 'passive', null),
            if(w.tag = 'MD' and w.lemma not in ('will', 'shall'), 'modal', null),
            if(
                w.dep in ('ccomp', 'xcomp', 'acl')
                and list_contains(lists.non_factives, parent.lemma),
                'non_factive', null
            ),
            if(w.dep = 'mark' and list_contains(lists.conditionals, w.lemma), 'conditional', null),
            if(w.tag in ('JJS', 'RBS') and w.lemma not in ('most', 'least'), 'superlative', null),
            if(w.tag = 'RBS' and parent.pos in ('a', 'r'), 'superlative', null),
            if(list_contains(lists.quantifiers, w.form) and w.tag != 'RBS', 'quantifier', null),
            if(w.dep = 'appos', 'apposition', null),
            if(w.dep = 'conj', 'coordination', null),
            if(w.dep = 'relcl', 'relative_clause', null),
            if(w.side = 'text' and w.sentence > 1, 'several_sentences', null)
        ]) as name
    from _store.pair_words as w
    cross join lists
    left join _store.words as parent on w.parse_id = parent.parse_id and w.head = parent.token
    left join _store.words as later on w.parse_id = later.parse_id and w.token + 1 = later.token
)

select distinct
    pair_key,
    name
from marked
where name is not null
