-- One row is a check that rejects a pair. check_findings has the rows of each file in checks/.
-- Parameters: optionally $skipped.
select
    pair_key,
    file as name,
    hypothesis_words,
    text_words
from temp.check_findings
where not coalesce(list_contains($skipped, file), false)
