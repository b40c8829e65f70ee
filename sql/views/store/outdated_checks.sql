-- One row is a check of an audit whose pairs, labels or runs have changed since.
select distinct
    i.dataset_id,
    i.system,
    i.kind
from _store.audit_inputs as i
anti join _store.audit_stamps as s
    on
        i.part = s.part and i.input_dataset = s.input_dataset and i.input_system = s.input_system
        and i.stamp = s.stamp
