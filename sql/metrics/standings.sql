-- One row is a run, with what a reader of its figures must know.
select
    system,
    dataset,
    coverage,
    outdated,
    n_truncated
from runs
