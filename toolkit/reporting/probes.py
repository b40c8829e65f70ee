"""The page of behavioural tests: kinds of rewrite by systems, and examples of their failures."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from toolkit.analysis import stored_standing
from toolkit.analysis.standing import Standing
from toolkit.db.gateway import Database
from toolkit.questioning.probe import kinds, probing
from toolkit.reporting.queries import Query, grouped
from toolkit.reporting.scope import Scope
from toolkit.result import Row

MOST_EXAMPLES = 2  # of each kind, for each system
_PIECES = re.compile(r"\w+(?:['’]\w+)*|.", re.DOTALL)  # noqa: RUF001


@dataclass(frozen=True)
class Probed:
    """A dataset of rewrites, with the systems that have decided them and their parents."""

    about: Row
    rates: Query
    examples: Query
    standings: list[Standing]

    def flags(self, system: str) -> str:
        """The signs of the remarks on a system's two runs."""
        signs = (sign for each in self.standings if each.system == system for sign in each.remarks)
        return "".join(dict.fromkeys(signs))

    @property
    def systems(self) -> list[str]:
        return list(grouped(self.rates.rows, "system"))

    @property
    def kinds(self) -> list[kinds.Kind]:
        counted = grouped(self.rates.rows, "kind")
        return [kind for name, kind in kinds.every().items() if name in counted]

    def rate(self, system: str, kind: str) -> Row | None:
        return next(iter(self.rates.where("system", system).where("kind", kind).rows), None)


def probed(db: Database, scope: Scope) -> list[Probed]:
    """The rewrites of the report's datasets on which a failure could count."""
    systems = list(dict.fromkeys(run.system for run in scope.runs))
    found = []
    for about in scope.rewrites:
        where = {"dataset": about["dataset"], "systems": systems, "slice": scope.slice_name}
        rates = Query.run(db, "probe/failure_rates", kinds=list(kinds.every()), **where)
        if rates.rows:
            examples = Query.run(db, "report/failed_rewrites", most=MOST_EXAMPLES, **where)
            shown = list(grouped(rates.rows, "system"))
            standings = stored_standing.of_runs(db, shown, [about["parent_dataset"]])
            standings += probing.standings(db, shown, about["dataset"], list(kinds.every()))
            found.append(Probed(about, rates, examples, standings))
    return found


def changes(before: str, after: str) -> list[tuple[str, str, str]]:
    """A rewritten sentence in stretches: what stays, then what goes, then what comes."""
    old, new = _PIECES.findall(before), _PIECES.findall(after)
    stretches = [["", "", ""]]
    for action, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        went, came, last = "".join(old[i:j]), "".join(new[k:m]), stretches[-1]
        is_changing = bool(last[1] or last[2])
        # A lone space between two changes would cut them into confetti.
        if action != "equal" or (is_changing and went.isspace() and j < len(old)):
            last[1:] = last[1] + went, last[2] + came
        elif is_changing:
            stretches.append([went, "", ""])
        else:
            last[0] += went
    return [(stays, goes, comes) for stays, goes, comes in stretches]
