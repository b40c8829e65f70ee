-- One row is a word that a proof must account for, in a pair where one side has nearly all of the
-- other's words. Two words are the same if their keys are. Articles, auxiliaries and the like are
-- passed over. A number is one word with its bound, and so is a preposition such as "next to".
with quantifiers as (
    select distinct operator from operators
    where place = 'determiner'
),

vocabularies as (
    select
        pair_key,
        list(distinct lemma) filter (side = 'text') as in_text,
        list(distinct lemma) filter (side = 'hypothesis') as in_hypothesis
    from temp.pair_words
    where is_content
    group by pair_key
),

sentences as (
    select
        pair_key,
        list(distinct lemma) as lemmas
    from temp.pair_words
    where is_content and side = 'text'
    group by pair_key, sentence
),

-- Beside much that is dropped, a new word is a paraphrase rather than an edit.
alike as (
    select distinct v.pair_key
    from vocabularies as v
    left join sentences as s on v.pair_key = s.pair_key
    where
        case
            when v.in_text is null or v.in_hypothesis is null then true
            when len(v.in_text) <= len(v.in_hypothesis) + 6
                then
                    len(list_intersect(v.in_text, v.in_hypothesis))
                    >= least(len(v.in_hypothesis) - 1, len(v.in_text)) - 2
            when len(s.lemmas) <= len(v.in_hypothesis) + 6
                then len(list_intersect(s.lemmas, v.in_hypothesis)) >= len(v.in_hypothesis) - 1
        end
        or list_has_all(v.in_text, v.in_hypothesis)
),

words as (
    select
        w.pair_key,
        w.side,
        w.token,
        m.node,
        n.value,
        n.bound,
        lag(w.form) over text in ('than', 'over', 'above', 'under', 'below') as is_strict,
        lag(w.form) over text || '_' || w.form as two_words,
        lag(w.form, 2) over text || '_' || two_words as three_words,
        w.form || '_' || lead(w.form) over text as with_next,
        w.form = 'of' and lag(q.operator) over text is not null as is_partitive,
        lag(w.form, 3) over text in ('no', 'not') and lag(w.form) over text = 'than'
            as is_bound_denied,
        w.form in ('no', 'not') and lead(w.form, 2) over text = 'than'
        and lead(n.bound, 3) over text is not null as denies_bound,
        two_words || '_' || lead(w.form) over text as with_both,
        with_next || '_' || lead(w.form, 2) over text as with_next_two,
        coalesce(
            lead(n.bound) over text, lead(n.bound, 2) over text, lead(n.bound, 3) over text
        ) as bound_ahead
    from temp.pair_words as w
    semi join alike on w.pair_key = alike.pair_key
    left join quantifiers as q on w.form = q.operator
    left join _store.members as m on w.parse_id = m.parse_id and w.token = m.token
    left join _store.nodes as n on m.parse_id = n.parse_id and m.node = n.node
    window text as (partition by w.pair_key, w.side order by w.token)
),

spellings as (
    select
        pair_key,
        form,
        min(split_part(lemma, '_', 1)) as lemma
    from temp.pair_words
    group by all
),

long_prepositions as (
    select lemma from temp.batch_lists
    where list = 'long_preposition'
),

joined as (
    select
        p.*,
        w.node,
        w.value,
        w.bound,
        w.is_strict,
        w.is_partitive,
        w.is_bound_denied,
        w.denies_bound,
        w.bound_ahead,
        coalesce(three.lemma, two.lemma) as preposition,
        w.with_next in (select l.lemma from long_prepositions as l)
        or w.with_both in (select l.lemma from long_prepositions as l)
        or w.with_next_two in (select l.lemma from long_prepositions as l) as is_joined
    from words as w
    inner join temp.pair_words as p
        on w.pair_key = p.pair_key and w.side = p.side and w.token = p.token
    left join long_prepositions as two on w.two_words = two.lemma
    left join long_prepositions as three on w.three_words = three.lemma
),

bounding as (
    select
        replace(list, 'bound_', '') as bound,
        flatten(list(string_split(lemma, '_'))) as words
    from temp.batch_lists
    where starts_with(list, 'bound_')
    group by all
),

passives as (
    select distinct
        pair_key,
        side,
        head as token
    from temp.pair_words
    where dep = 'auxpass'
),

said as (
    select
        w.pair_key,
        w.side,
        w.parse_id,
        w.token,
        w.sentence,
        w.form,
        w.pos,
        w.universal_pos,
        w.tag,
        w.dep,
        w.head,
        w.entity,
        w.is_content,
        w.is_passive,
        w.node,
        w.value,
        coalesce(w.preposition, w.lemma) as lemma,
        -- "No more than 5" is at most 5.
        case
            when w.is_bound_denied and w.bound = 'over' then 'under'
            when w.is_bound_denied and w.bound = 'under' then 'over'
            else w.bound
        end as bound,
        w.bound is not null and w.is_strict is true and w.is_bound_denied is not true as is_strict,
        case
            when w.value is not null
                then concat(w.bound, if(w.bound is not null and w.is_strict, '!', ''), w.value)
            when w.preposition is not null then w.preposition
            when w.tag in ('JJR', 'JJS', 'RBR', 'RBS') then w.form
            -- The parser may lemmatise one word in two ways.
            else spellings.lemma
        end || if(passives.token is null, '', ' passive') as key  -- noqa: RF04
    from joined as w
    left join passives
        on w.pair_key = passives.pair_key and w.side = passives.side and w.token = passives.token
    inner join spellings on w.pair_key = spellings.pair_key and w.form = spellings.form
    left join bounding on w.bound_ahead = bounding.bound
    left join _store.scopes as s
        on w.parse_id = s.parse_id and w.head = s.token and w.token = s.operator_token
    where
        regexp_matches(w.form, '[\pL\pN\p{Sc}%?]') and w.is_joined is not true
        and w.is_partitive is not true and w.denies_bound is not true
        and w.lemma not in ('a', 'an', 'be', 'some', 'that', 'the', 'which', 'who', 'whom')
        and (w.tag not in ('EX', 'POS', 'TO') or w.preposition is not null)
        and not (w.lemma in ('do', 'have') and w.dep = 'aux')
        and not (w.lemma in ('any', 'ever') and s.token is null)
        and not (w.value is not null and w.token != w.node)
        and not list_has_any(coalesce(bounding.words, []), [w.lemma, w.form])
),

two_sided as (
    select pair_key from said
    group by pair_key
    having count(distinct side) = 2
)

select said.* from said
semi join two_sided on said.pair_key = two_sided.pair_key
