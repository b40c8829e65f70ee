-- One row holds the word lists that the kinds of rewrite consult, each as one value.
with listed as (
    select
        list,
        lemma
    from temp.batch_lists
    union all
    select
        list,
        entry as lemma
    from temp.rewriting_words
)

select
    list(lemma) filter (
        list in ('negator', 'like_no', 'like_not', 'like_without', 'like_refuse', 'like_deny')
    ) as negative,
    list(lemma) filter (
        list in ('quantifier', 'sweeping', 'like_any', 'like_every', 'like_exactly')
    ) as quantifying,
    list(lemma) filter (list in ('modal', 'hedge', 'conditional', 'non_factive')) as unasserting,
    list(lemma) filter (list = 'conditional') as conditional,
    list(lemma) filter (list in ('privative', 'relative_adjective')) as not_plain,
    list(lemma) filter (list in ('reciprocal', 'symmetric')) as symmetric_verbs,
    list(lemma) filter (list = 'no_passive') as no_passive,
    list(lemma) filter (list = 'placing') as placing_verbs,
    list(lemma) filter (list = 'amount') as amounts,
    list(lemma) filter (list = 'aged') as aged_nouns,
    list(lemma) filter (list = 'bounding') as bounding,
    list(lemma) filter (list = 'empty_noun') as empty_nouns
from listed
