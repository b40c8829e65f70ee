-- One row is an edit that changes a system's verdict. No smaller part of it was found to do so.
--
-- words: The words that were deleted or swapped.
-- text: The text, as edited.
-- hypothesis: The hypothesis, as edited.
-- label: The verdict on the edited pair.
-- original_label: The verdict on the pair as it is.
-- edit: deletion, or what a word was swapped for: antonym, broader, sister, number or placeholder.
-- replacement: The word that was put in; null for a deletion.
-- size: How many words were edited.
-- effect: The score of the pair less that of the edited pair.
-- lemma: The lemma of the topmost edited word.
-- construction: The parser's label for that word's link, such as neg or amod.
-- rank: Its place among the pair's flips, from 1: clear ones first, then grammatical, then small.
-- gold: The gold label of the pair as it is.
-- is_grammatical: Whether the parse says that the edit leaves a sentence. Only for English.
-- is_slight: Whether it only tips a near tie: the support for the verdict falls by less than 0.2.
with changes as (
    select *  -- noqa: AM04
    from _store.what_if_edits
    where label != original_label
)

select
    c.system,
    c.dataset,
    c.pair_id,
    c.side,
    c.words,
    t.text,
    h.text as hypothesis,
    c.label,
    c.original_label,
    c.edit,
    c.replacement,
    len(c.tokens) as size,
    c.effect,
    head.lemma,
    head.dep as construction,
    row_number() over (
        partition by c.system, c.pair_key
        order by
            c.is_slight, not c.is_grammatical, len(c.tokens), c.edit != 'deletion', -abs(c.effect),
            c.side, c.tokens, c.edit
    ) as rank,
    p.gold,
    c.is_grammatical,
    c.is_slight
from changes as c
anti join changes as part
    on
        c.system = part.system and c.pair_key = part.pair_key and c.side = part.side
        and len(part.tokens) < len(c.tokens) and list_has_all(c.tokens, part.tokens)
        and part.is_slight <= c.is_slight
inner join _store.golds as p on c.pair_key = p.pair_key
inner join _store.texts as t on c.text_id = t.text_id
inner join _store.texts as h on c.hypothesis_id = h.text_id
inner join _store.tokens as head on c.parse_id = head.parse_id and c.head = head.token
