-- One row is a hypothesis edge between two supported nodes, with what the text makes of it: kept,
-- swapped (subject for object), circumstance (a place or time for an argument), other_clause (an
-- object that is another verb's subject), opposite (to for from), taken (another word has that
-- role), near (some short path joins the two) or absent.
with supported as (
    select * from temp.supported_nodes
    where _store.is_supported(support)
),

wanted as (
    select
        h.pair_key,
        e.head,
        e.dependent,
        e.label,
        e.role,
        h.h.pos as head_pos,
        h.h.pos = 'a' and regexp_matches(h.h.phrase, 'e[dn]$') as is_participle,
        mutual.lemma is not null as is_mutual,
        h.t.node as text_head,
        d.t.node as text_dependent
    from supported as h
    inner join _store.edges as e on h.h.parse_id = e.parse_id and h.h.node = e.head
    inner join supported as d on h.pair_key = d.pair_key and e.dependent = d.h.node
    left join temp.batch_lists as mutual on h.h.lemma = mutual.lemma and mutual.list = 'reciprocal'
    -- Converse verbs share only their object: the buyer is not the seller.
    where h.how != 'converse' or e.label = 'obj'
),

transitive as (
    select distinct
        pair_key,
        head
    from wanted
    where label = 'obj'
),

owned as (
    select distinct
        pair_key,
        head
    from temp.pair_text_edges
    where label in ('poss', 'by')
),

-- In "kept the thief from escaping", it is the thief who would escape.
hindered as (
    select
        e.pair_key,
        e.dependent as verb,
        o.dependent as doer
    from temp.pair_text_edges as e
    inner join temp.pair_text_edges as o on e.pair_key = o.pair_key and e.head = o.head
    where e.label = 'from' and e.dependent_pos = 'v' and o.label = 'obj'
),

-- Each edge that leaves a mention of the head in the text, and whether it ends at the dependent.
offered as (
    select
        w.*,
        e.label as text_label,
        e.role as text_role,
        e.dependent_phrase,
        e.dependent_pos,
        ends.mention is not null as is_there,
        opposites.lemma is not null as is_opposite,
        -- "Yahoo's purchase of Overture" does not say that Overture purchased anything.
        w.head_pos = 'v' and e.head_pos = 'n' and w.label = 'subj' and e.label = 'of'
        and transitive.head is not null and owned.head is not null as is_patient,
        w.label = e.label or w.role = e.role
        or (w.is_mutual and e.label in ('subj', 'obj', 'to', 'with'))
        or (w.label not in ('subj', 'obj') and e.label not in ('subj', 'obj'))
        -- The parser may take "the shop was closed" for a state, and not for a passive.
        or (w.is_participle and e.head_pos = 'v' and w.label = 'subj' and e.label = 'obj')
        -- A nominalisation: "Yahoo's purchase of Overture".
        or (
            w.head_pos = 'v'
            and e.head_pos = 'n'
            and w.label = 'subj'
            and e.label in ('poss', 'by', 'mod', 'of')
            and not is_patient
        )
        or (w.head_pos = 'v' and e.head_pos = 'n' and w.label = 'obj' and e.label in ('of', 'mod'))
        or (w.head_pos = 'n' and e.head_pos = 'v' and w.label != 'subj') as is_alike
    from wanted as w
    inner join temp.mentions as starts on w.pair_key = starts.pair_key and w.text_head = starts.node
    inner join temp.pair_text_edges as e on starts.pair_key = e.pair_key and starts.mention = e.head
    left join transitive on w.pair_key = transitive.pair_key and w.head = transitive.head
    left join owned on e.pair_key = owned.pair_key and e.head = owned.head
    left join temp.mentions as ends
        on
            w.pair_key = ends.pair_key
            and w.text_dependent = ends.node
            and e.dependent = ends.mention
    left join temp.batch_lists as opposites
        on
            opposites.list = 'opposite_prepositions'
            and least(w.label, e.label) || '/' || greatest(w.label, e.label) = opposites.lemma
)

select
    w.pair_key,
    w.head,
    w.dependent,
    w.label,
    case
        when
            bool_or(o.is_there and o.is_opposite)
            and not bool_or(o.is_there and o.text_label = w.label)
            then 'opposite'
        when w.text_head = w.text_dependent or bool_or(o.is_there and o.is_alike) then 'kept'
        when bool_or(hindered.verb is not null) then 'kept'
        when w.label = 'subj' and w.head_pos = 'n' and bool_or(same.node is not null) then 'kept'
        when
            w.label in ('subj', 'obj')
            and bool_or(o.is_there and (o.text_label in ('subj', 'obj') or o.is_patient))
            then 'swapped'
        when w.label = 'subj' and bool_or(o.is_there and o.text_label in ('to', 'than', 'from'))
            then 'swapped'
        when
            w.label in ('subj', 'obj')
            and bool_or(o.is_there and o.text_role in ('temporal', 'locative'))
            then 'circumstance'
        when w.label = 'obj' and w.head_pos = 'v' and bool_or(busy.head is not null)
            then 'other_clause'
        when bool_or(o.is_there and o.text_label = 'with') then 'near'
        when
            bool_or(o.text_label = w.label and o.dependent_pos = 'n') and w.label != 'mod'
            then 'taken'
        when bool_or(o.is_there) or bool_or(m.distance <= 2) then 'near'
        else 'absent'
    end as status,
    min(o.dependent_phrase) filter (o.text_label = w.label) as text_filler
from wanted as w
left join offered as o
    on
        w.pair_key = o.pair_key
        and w.head = o.head
        and w.dependent = o.dependent
        and w.label = o.label
left join temp.pair_text_edges as busy
    on
        w.pair_key = busy.pair_key and w.text_dependent = busy.dependent and busy.label = 'subj'
        and busy.head_pos = 'v' and w.text_head != busy.head
left join hindered
    on
        w.pair_key = hindered.pair_key and w.text_head = hindered.verb
        and w.text_dependent = hindered.doer and w.label = 'subj'
left join temp.mentions as same
    on w.pair_key = same.pair_key and w.text_head = same.node and w.text_dependent = same.mention
left join temp.mapped_edges as m
    on
        w.pair_key = m.pair_key and w.head = m.head and w.dependent = m.dependent
        and w.label = m.label
group by w.pair_key, w.head, w.dependent, w.label, w.head_pos, w.text_head, w.text_dependent
