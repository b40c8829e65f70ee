-- One row is a text node that a hypothesis node may be mapped to, under the cheapest vertex
-- condition that holds. Variables: without (conditions to ignore), lsa_space, verbocean.
-- noqa: disable=RF01,RF02
with given as materialized (
    select * from _store.pair_nodes
),

hypothesis_lemmas as (
    select lemma from given
    where in_hypothesis
),

-- Each table of WordNet is first cut down to the batch's words. Otherwise DuckDB may hash all of
-- it, which for a few pairs takes longer than the rest.
senses as materialized (
    select * from _store.senses
    where lemma in (select unnest([n.lemma, n.head_lemma]) from given as n)
),

synonyms as materialized (
    select * from _store.batch_synonyms
    where rank <= 3 and lemma in (select n.lemma from hypothesis_lemmas as n)
),

opposites as materialized (
    select * from _store.antonyms
    where lemma in (select n.lemma from hypothesis_lemmas as n)
),

nodes as materialized (
    select
        *,
        -- Where WordNet lacks a collapsed phrase, its head stands in; a person's name is no word.
        case
            when lemma in (select s.lemma from senses as s) then lemma
            when class not in ('person', 'number') then head_lemma
        end as entry
    from given
),

h as (
    select * from nodes
    where in_hypothesis
),

t as (
    select * from nodes
    where not in_hypothesis
),

-- What each node is, or is a kind of, in its three commonest senses.
kinds as materialized (
    select
        n.pair_key,
        n.in_hypothesis,
        n.node,
        a.ancestor_id,
        min(a.distance) as distance
    from nodes as n
    inner join senses as s on n.entry = s.lemma and n.pos = s.pos
    inner join _store.ancestors as a on s.synset_id = a.synset_id
    where s.rank <= 3 and n.class != 'number' and (n.entry = n.lemma or not n.in_hypothesis)
    group by all
),

taxonomy as (
    select
        hk.pair_key,
        hk.node,
        tk.node as text_node,
        min(tk.distance) filter (hk.distance = 0 and tk.distance > 0) as steps_up,
        min(hk.distance) filter (tk.distance = 0 and hk.distance > 0) as steps_down,
        max(y.information) as resnik
    from kinds as hk
    inner join kinds as tk on hk.pair_key = tk.pair_key and hk.ancestor_id = tk.ancestor_id
    inner join _store.synsets as y on hk.ancestor_id = y.synset_id
    where hk.in_hypothesis and not tk.in_hypothesis
    group by all
),

forms as (
    select distinct
        lemma,
        target_lemma
    from _store.pointers
    where
        relation in ('derivation', 'pertains_to')
        and lemma in (select n.lemma from nodes as n)
),

vectors as materialized (
    select
        n.pair_key,
        n.in_hypothesis,
        n.node,
        v.space = getvariable('lsa_space') as is_lsa,
        v.vector
    from nodes as n
    inner join _store.parses as p on n.parse_id = p.parse_id
    inner join _store.parsers on p.parser_id = parsers.parser_id
    inner join _store.vectors as v
        on n.head_lemma = v.lemma and v.space in (getvariable('lsa_space'), parsers.signature)
    where n.class in ('noun', 'verb', 'adjective', 'adverb')
),

cosines as (
    select
        hv.pair_key,
        hv.node,
        tv.node as text_node,
        -- The vectors have unit length. Rounding hides the last bits, which differ by machine.
        round(max(list_dot_product(hv.vector, tv.vector)) filter (hv.is_lsa), 3) as lsa,
        round(max(list_dot_product(hv.vector, tv.vector)) filter (not hv.is_lsa), 3) as embedding
    from vectors as hv
    inner join vectors as tv on hv.pair_key = tv.pair_key and hv.is_lsa = tv.is_lsa
    where hv.in_hypothesis and not tv.in_hypothesis
    group by all
),

verb_pairs as (
    select distinct
        verb,
        other
    from _store.verb_relations
    where source = getvariable('verbocean') and relation in ('similar', 'stronger-than')
),

-- Cheapest first. A strength runs from 0 to 1.
conditions as materialized (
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
        coalesce(getvariable('without'), []::varchar[]) as ignored,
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
    from h
    inner join t on h.pair_key = t.pair_key
    left join synonyms
        on h.lemma = synonyms.lemma and t.entry = synonyms.synonym and h.pos = synonyms.pos
    left join opposites
        on h.lemma = opposites.lemma and t.lemma = opposites.antonym and h.pos = opposites.pos
    left join forms as derived on h.lemma = derived.lemma and t.lemma = derived.target_lemma
    left join forms as base on t.lemma = base.lemma and h.lemma = base.target_lemma
    left join word_lists as entity_types
        on h.lemma = entity_types.lemma and entity_types.list = 'entity_' || lower(t.entity)
    left join verb_pairs on t.lemma = verb_pairs.verb and h.lemma = verb_pairs.other
    left join taxonomy as x on h.pair_key = x.pair_key and h.node = x.node and t.node = x.text_node
    left join cosines as c on h.pair_key = c.pair_key and h.node = c.node and t.node = c.text_node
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
