-- Whether a text's number satisfies a hypothesis's, which may be a bound or an estimate. A bound
-- never follows from its opposite. A plain number may be off by the share `slack`.
create or replace macro _store.satisfies(given, given_bound, wanted, wanted_bound, slack) as
case wanted_bound
    when 'over' then given >= wanted and given_bound is distinct from 'under'
    when 'under' then given <= wanted and given_bound is distinct from 'over'
    when 'about' then abs(given - wanted) <= 0.1 * abs(wanted)
    else given = wanted or abs(given - wanted) <= slack * abs(wanted)
end
