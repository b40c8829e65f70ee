-- One row is a text node that a hypothesis node may be mapped to, under the cheapest vertex
-- condition that holds.
-- Parameters: optionally $without (conditions to ignore), $verbocean.
-- noqa: disable=RF02
with
-- WordNet is first cut down to the batch's words, or DuckDB may hash all of it.
synonyms as (
    select s.* from _views.synonyms as s
    semi join temp.pair_nodes as n on s.lemma = n.lemma
    where s.language = 'en' and s.rank <= 3
),

opposites as (
    select a.* from _store.antonyms as a
    semi join temp.pair_nodes as n on a.lemma = n.lemma
),

forms as (
    select distinct
        lemma,
        target_lemma
    from temp.pair_pointers
    where relation in ('derivation', 'pertains_to')
),

verb_pairs as (
    select distinct
        verb,
        other
    from _store.verb_relations
    where source = $verbocean and relation in ('similar', 'stronger-than')
),

-- Cheapest first. A strength runs from 0 to 1.
conditions as (
    select
        h.pair_key,
        h.node,
        t.node as text_node,
        len(list_filter(h.parts, lambda part: list_contains(t.parts, part))) / len(h.parts)
            as shared,
        (h.negator is null) != (t.negator is null)
        or (h.non_factive is null and t.non_factive is not null) as clashes,
        -- A date is not another value of an amount.
        h.value is not null and t.value is not null
        and (h.entity is not distinct from 'DATE')
        = (t.entity is not distinct from 'DATE') as are_numbers,
        coalesce($without, []::varchar[]) as ignored,
        case
            when h.lemma = t.lemma or h.value = t.value then ('exact', 1.0)
            when are_numbers then ('number', 1.0)
            when shared = 1 and 'part' not in ignored then ('part', 1.0)
            when opposites.rank <= 3 and opposites.is_direct then ('antonym', 1.0)
            when h.stem = t.stem and 'stem' not in ignored then ('stem', 1.0)
            when coalesce(derived.lemma, base.lemma) is not null and 'derivation' not in ignored
                then ('derivation', 1.0)
            when synonyms.lemma is not null and h.pos = t.pos and 'synonym' not in ignored
                then ('synonym', 1.0)
            when opposites.rank <= 2 then ('antonym', 1.0)
            when x.steps_up <= 6 and 'hypernym' not in ignored then ('hypernym', 1 / x.steps_up)
            when entity_types.lemma is not null and 'entity-type' not in ignored
                then ('entity-type', 1.0)
            when shared > 0 and 'overlap' not in ignored then ('overlap', shared)
            when x.steps_down <= 3 and 'hyponym' not in ignored then ('hyponym', 1 / x.steps_down)
            when verb_pairs.verb is not null and h.pos = 'v' and t.pos = 'v' then ('verbocean', 1.0)
            when x.resnik >= 6 and 'resnik' not in ignored
                then ('resnik', least(1, (x.resnik - 6) / 6))
            when c.embedding >= 0.5 and 'embedding' not in ignored
                then ('embedding', least(1, c.embedding * 2 - 1))
            when c.lsa >= 0.5 and 'lsa' not in ignored then ('lsa', least(1, c.lsa * 2 - 1))
            when
                coalesce(h.pos, '') = coalesce(t.pos, '') and h.value is null
                and 'pos' not in ignored
                then ('pos', 1.0)
        end::struct(relation varchar, strength double) as best
    from temp.node_entries as h
    inner join temp.node_entries as t on h.pair_key = t.pair_key
    left join synonyms
        on h.lemma = synonyms.lemma and t.entry = synonyms.synonym and h.pos = synonyms.pos
    left join opposites
        on h.lemma = opposites.lemma and t.lemma = opposites.antonym and h.pos = opposites.pos
    left join forms as derived on h.lemma = derived.lemma and t.lemma = derived.target_lemma
    left join forms as base on t.lemma = base.lemma and h.lemma = base.target_lemma
    left join temp.batch_lists as entity_types
        on h.lemma = entity_types.lemma and entity_types.list = 'entity_' || lower(t.entity)
    left join verb_pairs on t.lemma = verb_pairs.verb and h.lemma = verb_pairs.other
    left join temp.taxonomy as x
        on h.pair_key = x.pair_key and h.node = x.node and t.node = x.text_node
    left join temp.cosines as c
        on h.pair_key = c.pair_key and h.node = c.node and t.node = c.text_node
    where h.in_hypothesis and not t.in_hypothesis
)

select
    c.pair_key,
    c.node,
    c.text_node,
    c.best.relation,
    c.best.strength,
    c.clashes
from conditions as c
where c.best is not null
order by c.pair_key, c.node, c.text_node
