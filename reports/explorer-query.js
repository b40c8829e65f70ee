// Which pairs an address asks for: once over the listed pairs, and once as SQL that gives the same.
const FILTERS = ["q", "dataset", "system", "against", "task", "outcome", "gold", "label", "slice", "field", "value",
  "finding", "rewrite", "parent", "overruled", "examined", "marked", "annotated"];
const decidedIn = (view, condition) => `(system, dataset, pair_id) in (select (system, dataset, pair_id) from ${view}${condition ? ` where ${condition}` : ""})`;
// Each tests a verdict, with its pair and the verdict of the system that it is compared against.
const OUTCOMES = new Map(Object.entries({
  error: { title: "Wrong", fits: (v) => v.correct === false, sql: "not correct" },
  correct: { title: "Right", fits: (v) => v.correct === true, sql: "correct" },
  unlabelled: { title: "Unlabelled", fits: (v) => v.correct === null, sql: "correct is null and system is not null" },
  failed: { title: "Fails the rewrite", fits: (v, pair) => hasTag(pair, "failed", "any", v), sql: decidedIn("_views.rewrite_results", "failed") },
  fixed: { title: "Alone right", isPaired: true, fits: (v, _, other) => v.correct && !other.correct, sql: "correct and not other_correct" },
  broken: { title: "Alone wrong", isPaired: true, fits: (v, _, other) => !v.correct && other.correct, sql: "other_correct and not correct" },
  changed: { title: "Only one is right", isPaired: true, fits: (v, _, other) => v.correct !== other.correct, sql: "correct != other_correct" },
}));
const UNDECIDED = { system: null }; // fits no filter on verdicts
const PARENTS = new Map(REPORT.parents);
const ORDERS = [
  { name: "hardest", title: "Most systems wrong", by: "wrong", way: -1 },
  { name: "easiest", title: "Fewest systems wrong", by: "wrong", way: 1 },
  { name: "confident", title: "Most confident", by: "confidence", way: -1 },
  { name: "unsure", title: "Least confident", by: "confidence", way: 1 },
  { name: "high", title: "Highest score", by: "score", way: -1 },
  { name: "low", title: "Lowest score", by: "score", way: 1 },
];
const distinct = (values) => [...new Set(values)];
const count = (n) => n.toLocaleString("en");
// As DuckDB's lower does it, letter by letter.
const lower = (text) => text.replaceAll("Σ", "σ").replaceAll("İ", "i").toLowerCase();
const termsOf = (q) => [...(q ?? "").matchAll(/["“”]([^"“”]+)["“”]|[^\s"“”]+/g)].map(([word, phrase]) => phrase ?? word);
const verdictOf = (pair, system) => pair.verdicts.find((v) => v.system === system);
const orderOf = (s, measures) => ORDERS.find((o) => o.name === s.get("sort") && measures.includes(o.by));
const labelsOf = (wanted) => new Map([
  ["not_entailment", REPORT.rejections],
  ["only_not_entailment", ["not_entailment"]],
  ["no_answer", [null]],
  ["unlabelled", [null]],
]).get(wanted) ?? [wanted];

const tagOf = (pair, name) => pair.tags.find((tag) => tag.name === name)?.value;
const hasTag = (pair, name, value, verdict) =>
  pair.tags.some((tag) => tag.name === name && ["any", tag.value].includes(value) && [null, verdict.system].includes(tag.system));
const foundIn = (pair, id) => pair.findings.find((each) => each.finding_id === id);
const rivalOf = (s) => (s.get("system") && s.get("against")) || null;
function outcomeAsked(s) {
  const outcome = OUTCOMES.get(s.get("outcome"));
  return outcome && (!outcome.isPaired || rivalOf(s)) ? outcome : { fits: () => false, sql: "false" };
}

// The runs that count as right on entailment against the rest, as the other pages count them.
// Two that are compared are counted alike.
function twoWayRuns(s) {
  const both = rivalOf(s) ? [s.get("system"), rivalOf(s)] : [];
  return REPORT.two_way.flatMap(([dataset, system]) => (both.includes(system) ? both : [system]).map((each) => [dataset, each]));
}

function recount(pairs, s) {
  const twoWay = new Map();
  for (const [dataset, system] of twoWayRuns(s)) twoWay.set(dataset, [...twoWay.get(dataset) ?? [], system]);
  for (const pair of pairs) {
    for (const v of pair.verdicts) {
      v.agrees ??= v.correct;
      const isCoarse = v.agrees === false && v.label !== null && twoWay.get(pair.dataset)?.includes(v.system);
      v.correct = isCoarse ? v.label !== "entailment" && pair.gold !== "entailment" : v.agrees;
    }
    pair.wrong = pair.verdicts.filter((v) => v.correct === false).length;
  }
}

function filtered(pairs, s, measures, isMarked) {
  const f = Object.fromEntries(FILTERS.map((name) => [name, s.get(name)]));
  const [terms, golds, labels] = [termsOf(f.q).map(lower), labelsOf(f.gold), labelsOf(f.label)];
  const [rival, outcome] = [rivalOf(s), outcomeAsked(s)];
  const fits = (v, p) =>
    (!f.system || v.system === f.system) &&
    (!f.label || labels.includes(v.label)) &&
    ["rewrite", "overruled", "examined"].every((name) => !f[name] || hasTag(p, name, f[name], v)) &&
    (!f.outcome || outcome.fits(v, p, verdictOf(p, rival)));
  const kept = pairs.filter((p) =>
    (!f.dataset || p.dataset === f.dataset) &&
    (!rival || (p.gold !== null && verdictOf(p, rival))) &&
    (f.task === null || (p.task ?? "") === f.task) &&
    (!f.gold || golds.includes(p.gold)) &&
    (!f.slice || p.slices.some((each) => each.slice === f.slice)) &&
    (!f.field || p.tags.some((tag) => tag.name === `field:${f.field}` && (tag.value ?? "") === (f.value ?? ""))) &&
    (!f.finding || foundIn(p, f.finding)) &&
    (!f.parent || tagOf(p, "parent") === f.parent) &&
    (!f.marked || isMarked(p)) &&
    (!f.annotated || p.annotation) &&
    (p.pair_id === f.q || terms.every((term) => p.lowered.some((side) => side.includes(term)))) &&
    (p.verdicts.length ? p.verdicts : [UNDECIDED]).some((v) => fits(v, p)));
  const order = orderOf(s, measures);
  const key = (p) => {
    const value = (order.by === "wrong" ? p.verdicts.length && p : verdictOf(p, f.system))[order.by] ?? null;
    return value === null ? Infinity : order.way * value;
  };
  return order ? kept.sort((a, b) => key(a) - key(b) || 0) : kept;
}

function sqlOf(s, measures, { systems, datasets, marked, hasUndecided }) {
  // Browsers, clipboards and shells alter or act on characters such as a tab or a line end.
  const quoted = (text) => {
    const plain = text.replaceAll("'", "''");
    const spliced = plain.replace(/(?! )[\p{C}\p{Z}]/gu, (each) => `' || chr(${each.codePointAt(0)}) || '`);
    return spliced === plain ? `'${plain}'` : `('${spliced}')`;
  };
  const among = (column, names) => !names.length ? "false" : names[0] === null ? `${column} is null`
    : names.length === 1 ? `${column} = ${quoted(names[0])}` : `${column} in (${names.map(quoted).join(", ")})`;
  const sliced = (name, key = "dataset, pair_id") =>
    `(${key}) in (select (dataset, pair_id) from _views.slice_pairs where slice = ${quoted(name)})`;
  const f = Object.fromEntries(FILTERS.map((name) => [name, s.get(name)]));
  const has = (term) => `(${["text", "hypothesis"].map((side) => `contains(lower(${side}), lower(${quoted(term)}))`).join(" or ")})`;
  const listOf = (rows) => distinct(rows.map((row) => `(${row.map(quoted).join(", ")})`)).join(", ");
  const orNull = (text) => (text ? quoted(text) : "null");
  const unlessAny = (column, value) => value !== "any" && among(column, [value]);
  const inGroup = REPORT.fields.filter(([, field]) => field === f.field).map(([dataset, field, separator]) =>
    `dataset = ${quoted(dataset)} and list_position(_store.tags(meta ->> ${quoted(`$.${JSON.stringify(field)}`)}, ` +
    `${orNull(separator)}), ${orNull(f.value)}) > 0`);
  const examined = "(select system, dataset, pair_id, if(bool_or(label != original_label), 'flipped', 'firm') as found from _store.what_if_edits group by all)";
  const [rival, twoWay] = [rivalOf(s), listOf(twoWayRuns(s))];
  const conditions = [
    hasUndecided && `(system is not null or ${among("dataset", REPORT.audited)})`,
    f.dataset && among("dataset", [f.dataset]),
    f.system && among("system", [f.system]),
    f.task !== null && among("task", [f.task || null]),
    f.outcome && outcomeAsked(s).sql,
    f.gold && among("gold", labelsOf(f.gold)),
    f.label && among("label", labelsOf(f.label)),
    REPORT.slice && sliced(REPORT.slice, PARENTS.size ? "coalesce(parent_dataset, dataset), coalesce(parent_pair_id, pair_id)" : undefined),
    f.slice && sliced(f.slice),
    f.field && `(${inGroup.join(" or ") || "false"})`,
    f.rewrite && (unlessAny("kind", f.rewrite) || "kind is not null"),
    f.finding && `(dataset, pair_id) in (select (dataset, pair_id) from _views.finding_pairs where finding_id = ${quoted(f.finding)})`,
    f.parent && among("parent_pair_id", [f.parent]),
    f.overruled && decidedIn("_views.overrulings", unlessAny("kind", f.overruled)),
    f.examined && decidedIn(examined, unlessAny("found", f.examined)),
    f.marked && (marked.length ? `(dataset, pair_id) in (${listOf(marked.map((p) => [p.dataset, p.pair_id]))})` : "false"),
    f.annotated && "(dataset, pair_id) in (select (dataset, pair_id) from _views.annotations)",
    termsOf(f.q).length && `(${termsOf(f.q).map(has).join(" and ")} or pair_id = ${quoted(f.q)})`,
  ].filter(Boolean);
  const order = orderOf(s, measures);
  const inSource = datasets.length > 1 && `list_position([${datasets.map(quoted).join(", ")}], dataset)`;
  const columns = ["dataset, pair_id, position, task, gold", f.system && "label", rival && "other_label", ...measures, "text, hypothesis"];
  return [
    "with decisions as (",
    "    select * exclude (position, task, gold)" + (measures.includes("wrong") ? ", count(*) filter (not correct) over (partition by dataset, pair_id) as wrong" : ""),
    twoWay ? `    from (select * replace (if((dataset, system) in (${twoWay}), correct_two_way, correct) as correct) from _views.predictions)`
      : "    from _views.predictions",
    `    where ${among("dataset", datasets)}\n        and ${among("system", systems)}`,
    ")",
    "select distinct " + columns.filter(Boolean).join(", "),
    `from decisions\n${hasUndecided ? "right " : ""}join (select dataset, pair_id, position, task, gold, text, hypothesis${f.field ? ", meta" : ""} from _views.pairs) using (dataset, pair_id)`,
    rival && "join (\n    select dataset, pair_id, label as other_label, correct as other_correct\n" +
      `    from decisions where system = ${quoted(rival)} and correct is not null\n) using (dataset, pair_id)`,
    (f.rewrite || f.parent || (REPORT.slice && PARENTS.size)) && "left join _views.rewrites using (dataset, pair_id)",
    conditions.length && "where " + conditions.join("\n    and "),
    "order by " + [order && order.by + (order.way < 0 ? " desc" : ""), inSource, "position"].filter(Boolean).join(", ") + ";",
  ].filter(Boolean).join("\n");
}
