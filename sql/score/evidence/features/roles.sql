-- One row is a feature of who does what: the hypothesis's edges that the text keeps or breaks.
with edges as (
    select
        r.pair_key,
        r.status,
        r.head,
        r.dependent,
        r.label,
        r.label in ('subj', 'obj') as is_argument,
        case
            when r.label = 'subj' then format('“{}” as the subject of “{}”', d.phrase, h.phrase)
            when r.label = 'obj' then format('“{}” as the object of “{}”', d.phrase, h.phrase)
            when r.label = 'poss' then format('“{}” as the owner of “{}”', d.phrase, h.phrase)
            when r.label in ('mod', 'num', 'comp', 'neg')
                then format('“{}” with “{}”', d.phrase, h.phrase)
            else format('“{} {} {}”', h.phrase, replace(r.label, '_', ' '), d.phrase)
        end || if(r.status = 'taken', format(', where the text has “{}”', r.text_filler), '')
            as words
    from temp.role_matches as r
    inner join temp.batch_pairs as p on r.pair_key = p.pair_key
    inner join _store.nodes as h on p.hypothesis_parse = h.parse_id and r.head = h.node
    inner join _store.nodes as d on p.hypothesis_parse = d.parse_id and r.dependent = d.node
),

-- The nodes with an edge that the text has too, under the same label.
placed as (
    select
        pair_key,
        unnest([head, dependent]) as node
    from temp.mapped_edges
    where label = text_label
)

select
    pair_key,
    if(is_argument, 'argument_', 'modifier_') || status as feature,
    least(count(*), 2) as value,
    string_agg(words, '; ' order by dependent, head, label) as words
from edges
group by pair_key, feature
union all
select
    pair_key,
    'relations_broken' as feature,
    2 * avg((status != 'kept')::int) as value,
    null as words
from edges
group by pair_key
union all
select
    e.pair_key,
    'all_kept' as feature,
    1 as value,
    null as words
from edges as e
anti join temp.word_supports as w
    on e.pair_key = w.pair_key and not _store.is_supported(w.support)
group by e.pair_key
having bool_and(e.status = 'kept')
union all
-- An unsupported word in the very place of another: "a cat sleeps" for "a dog sleeps".
select
    s.pair_key,
    if(s.h.pos = 'n' and s.how in ('resnik', 'pos'), 'replaced_noun', 'replaced_word') as feature,
    1 as value,
    string_agg(
        distinct s.h.phrase || ' for ' || s.t.phrase,
        ', ' order by s.h.phrase || ' for ' || s.t.phrase
    ) as words
from temp.supported_nodes as s
semi join placed on s.pair_key = placed.pair_key and s.h.node = placed.node
where not _store.is_supported(s.support) and s.mass >= 3
group by s.pair_key, feature
union all
-- The hypothesis stops just before a finite verb for which the parser found no subject. Its last
-- words are then that verb's: "the horse raced past the barn" in "... past the barn fell".
select
    s.pair_key,
    'cut_before_verb' as feature,
    1 as value,
    min(s.t.phrase || ' ' || verb.lemma) as words
from temp.supported_nodes as s
inner join _store.words as verb on s.t.parse_id = verb.parse_id and s.t.node + 1 = verb.token
anti join _store.words as subject
    on
        verb.parse_id = subject.parse_id and verb.token = subject.head
        and subject.dep in ('nsubj', 'nsubjpass', 'csubj', 'expl')
semi join _store.nodes as earlier on s.t.parse_id = earlier.parse_id and s.t.node > earlier.node
anti join _store.nodes as later on s.h.parse_id = later.parse_id and s.h.node < later.node
where
    s.support = 1 and s.h.pos = 'n' and verb.dep not in ('aux', 'auxpass', 'cop')
    and (verb.tag in ('VBD', 'VBZ', 'VBP') or (verb.tag = 'VBN' and verb.dep != 'acl'))
group by s.pair_key
