-- One row is a content word, other than a pronoun, on one side of a pair.
select
    w.pair_key,
    w.side,
    w.parse_id,
    w.token,
    w.sentence,
    w.lemma,
    w.pos,
    s.stem,
    regexp_replace(strip_accents(w.form), '[^\pL\pN]', '', 'g') as letters,
    case
        when w.universal_pos = 'NUM' then 'number'
        when w.universal_pos = 'PROPN' or w.entity in ('NORP', 'GPE', 'PERSON') then 'name'
        when w.pos = 'n' then 'noun'
        when w.pos = 'v' then 'verb'
        else 'modifier'
    end as kind
from temp.pair_words as w
inner join _store.stems as s on w.lemma = s.lemma and s.language = 'en'
where w.is_content and w.universal_pos != 'PRON' and letters != ''
