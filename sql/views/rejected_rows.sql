-- One row is a bad row of a source, which --skip-bad set aside.
--
-- line: Its line in the file, or its row in a spreadsheet or table.
-- reason: What is wrong with it.
-- content: The row as it stood.
select
    d.name as dataset,
    r.line,
    r.reason,
    r.content
from _store.rejected as r
inner join _store.datasets as d on r.dataset_id = d.dataset_id
