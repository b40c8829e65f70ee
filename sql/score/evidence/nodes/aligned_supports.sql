-- One row is a hypothesis node, h, with the support that its alignment alone gives it.
select
    a.pair_key,
    a.relation,
    a.h,
    a.t.node as text_node,
    a.h.negator is not null and a.t.negator is not null as is_negated_too,
    case
        when a.relation in ('exact', 'part', 'stem', 'derivation', 'synonym') then 1
        when a.relation = 'number' then 0
        -- People who share only a first name are different people.
        when
            a.relation = 'overlap' and a.h.class = 'person' and a.t.class = 'person'
            and not list_contains(a.t.parts, a.h.parts[-1])
            and not list_contains(a.h.parts, a.t.parts[-1])
            then 0
        when a.relation in ('hypernym', 'entity-type', 'overlap') then _store.least_support()
        when a.relation in ('lsa', 'embedding', 'verbocean', 'hyponym') then 0.3
        when a.relation = 'resnik' and a.h.class in ('noun', 'verb') then 0.2
        else 0
    end::double as support
from temp.aligned_nodes as a
