-- One row is a pair with the number of edits that turn its text into its hypothesis.
select
    pair_key,
    count(*) filter (not is_silent) as edits
from temp.judged_edits
group by pair_key
