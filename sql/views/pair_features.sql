-- One row is a pair's linguistic phenomena, found without its gold label. Each boolean column is
-- also a slice, with hyphens for underscores. An answer is not parsed, so its boolean columns are
-- null.
--
-- text_length: The text's words.
-- hypothesis_length: The hypothesis's words.
-- overlap: The share of the hypothesis's words that the text has.
-- text_length_band: 0-14, 15-29, 30-59 or 60+.
-- hypothesis_length_band: 0-5, 6-10, 11-20 or 21+.
-- overlap_band: 0-49%, 50-74%, 75-99% or 100%.
-- full_overlap: The text has every word of the hypothesis.
-- subsequence: The text has the hypothesis's words in a row.
-- constituent: The hypothesis is a whole clause or phrase of the text.
-- negation_in_text: The text has a negation.
-- negation_in_hypothesis: The hypothesis has a negation.
-- passive: Either side has a passive.
-- swapped_roles: A verb's subject on one side is its object on the other.
-- unmatched_subject: The hypothesis has a subject that the text lacks.
-- unmatched_entity: The hypothesis has a name that the text lacks.
-- unmatched_number: The hypothesis has a number that the text lacks.
-- unmatched_verb: The hypothesis has a verb that the text lacks.
-- synonym: The hypothesis has a synonym in place of a word of the text.
-- antonym: The hypothesis has the opposite of a word of the text.
-- hypernym: The hypothesis has a broader word than the text: animal for dog.
-- hyponym: The hypothesis has a narrower word than the text: dog for animal.
-- modal: Either side has a modal, such as may or could.
-- non_factive: Either side has a clause under a word such as claim or hope.
-- conditional: Either side has a conditional.
-- superlative: Either side has a superlative.
-- quantifier: Either side has a quantifier, such as every or few.
-- apposition: Either side has an apposition.
-- coordination: Either side has a coordination.
-- relative_clause: Either side has a relative clause.
-- several_sentences: The text has several sentences.
-- downward_context: A word that only one side has stands under not, no, every, if or the like.
with listed as (
    select
        pair_key,
        list(name) as names
    from _store.phenomena
    group by pair_key
),

found as (
    select
        p.pair_key,
        coalesce(l.names, []) as names
    from _store.pairs as p
    anti join _store.answer_sets as s on p.dataset_id = s.dataset_id
    left join listed as l on p.pair_key = l.pair_key
)

select
    d.name as dataset,
    p.pair_id,
    m.text_length,
    m.hypothesis_length,
    m.overlap,
    case
        when m.text_length < 15 then '0-14'
        when m.text_length < 30 then '15-29'
        when m.text_length < 60 then '30-59'
        else '60+'
    end as text_length_band,
    case
        when m.hypothesis_length < 6 then '0-5'
        when m.hypothesis_length < 11 then '6-10'
        when m.hypothesis_length < 21 then '11-20'
        else '21+'
    end as hypothesis_length_band,
    case
        when m.overlap < 0.5 then '0-49%'
        when m.overlap < 0.75 then '50-74%'
        when m.overlap < 1 then '75-99%'
        else '100%'
    end as overlap_band,
    list_contains(f.names, 'full_overlap') as full_overlap,
    list_contains(f.names, 'subsequence') as subsequence,
    list_contains(f.names, 'constituent') as constituent,
    list_contains(f.names, 'negation_in_text') as negation_in_text,
    list_contains(f.names, 'negation_in_hypothesis') as negation_in_hypothesis,
    list_contains(f.names, 'passive') as passive,
    list_contains(f.names, 'swapped_roles') as swapped_roles,
    list_contains(f.names, 'unmatched_subject') as unmatched_subject,
    list_contains(f.names, 'unmatched_entity') as unmatched_entity,
    list_contains(f.names, 'unmatched_number') as unmatched_number,
    list_contains(f.names, 'unmatched_verb') as unmatched_verb,
    list_contains(f.names, 'synonym') as synonym,
    list_contains(f.names, 'antonym') as antonym,
    list_contains(f.names, 'hypernym') as hypernym,
    list_contains(f.names, 'hyponym') as hyponym,
    list_contains(f.names, 'modal') as modal,
    list_contains(f.names, 'non_factive') as non_factive,
    list_contains(f.names, 'conditional') as conditional,
    list_contains(f.names, 'superlative') as superlative,
    list_contains(f.names, 'quantifier') as quantifier,
    list_contains(f.names, 'apposition') as apposition,
    list_contains(f.names, 'coordination') as coordination,
    list_contains(f.names, 'relative_clause') as relative_clause,
    list_contains(f.names, 'several_sentences') as several_sentences,
    list_contains(f.names, 'downward_context') as downward_context
from _store.measures as m
inner join _store.pairs as p on m.pair_key = p.pair_key
inner join _store.datasets as d on p.dataset_id = d.dataset_id
left join found as f on m.pair_key = f.pair_key
