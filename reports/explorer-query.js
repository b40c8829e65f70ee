// Which pairs an address asks for: once over the listed pairs, and once as SQL that gives the same.
const FILTERS = ["q", "dataset", "system", "task", "outcome", "gold", "label", "slice", "marked", "annotated"];
const OUTCOMES = new Map([["error", false], ["correct", true], ["unlabelled", null]]);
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

function filtered(pairs, s, measures, isMarked) {
  const f = Object.fromEntries(FILTERS.map((name) => [name, s.get(name)]));
  const [terms, golds, labels] = [termsOf(f.q).map(lower), labelsOf(f.gold), labelsOf(f.label)];
  const fits = (v) =>
    (!f.system || v.system === f.system) &&
    (!f.label || labels.includes(v.label)) &&
    (!f.outcome || v.correct === OUTCOMES.get(f.outcome));
  const kept = pairs.filter((p) =>
    (!f.dataset || p.dataset === f.dataset) &&
    (f.task === null || (p.task ?? "") === f.task) &&
    (!f.gold || golds.includes(p.gold)) &&
    (!f.slice || p.slices.some((each) => each.slice === f.slice)) &&
    (!f.marked || isMarked(p)) &&
    (!f.annotated || p.annotation) &&
    (p.pair_id === f.q || terms.every((term) => p.lowered.some((side) => side.includes(term)))) &&
    p.verdicts.some(fits));
  const order = orderOf(s, measures);
  const key = (p) => {
    const value = (order.by === "wrong" ? p : verdictOf(p, f.system))[order.by];
    return value === null ? Infinity : order.way * value;
  };
  return order ? kept.sort((a, b) => key(a) - key(b) || 0) : kept;
}

function sqlOf(s, measures, { systems, datasets, marked }) {
  // Browsers, clipboards and shells alter or act on characters such as a tab or a line end.
  const quoted = (text) => {
    const plain = text.replaceAll("'", "''");
    const spliced = plain.replace(/(?! )[\p{C}\p{Z}]/gu, (each) => `' || chr(${each.codePointAt(0)}) || '`);
    return spliced === plain ? `'${plain}'` : `('${spliced}')`;
  };
  const among = (column, names) => names[0] === null ? `${column} is null`
    : names.length === 1 ? `${column} = ${quoted(names[0])}` : `${column} in (${names.map(quoted).join(", ")})`;
  const sliced = (name) =>
    `(dataset, pair_id) in (select (dataset, pair_id) from _views.slice_pairs where slice = ${quoted(name)})`;
  const [q, dataset, system, task, outcome, gold, label, slice, onlyMarked, onlyAnnotated] = FILTERS.map((name) => s.get(name));
  const has = (term) => `(${["text", "hypothesis"].map((side) => `contains(lower(${side}), lower(${quoted(term)}))`).join(" or ")})`;
  const outcomes = new Map([["error", "not correct"], ["correct", "correct"], ["unlabelled", "correct is null"]]);
  const ids = marked.map((p) => `(${quoted(p.dataset)}, ${quoted(p.pair_id)})`);
  const conditions = [
    dataset && among("dataset", [dataset]),
    system && among("system", [system]),
    task !== null && among("task", [task || null]),
    outcome && (outcomes.get(outcome) ?? "false"),
    gold && among("gold", labelsOf(gold)),
    label && among("label", labelsOf(label)),
    ...distinct([REPORT.slice, slice]).map((name) => name && sliced(name)),
    onlyMarked && (ids.length ? `(dataset, pair_id) in (${ids.join(", ")})` : "false"),
    onlyAnnotated && "(dataset, pair_id) in (select (dataset, pair_id) from _views.annotations)",
    termsOf(q).length && `(${termsOf(q).map(has).join(" and ")} or pair_id = ${quoted(q)})`,
  ].filter(Boolean);
  const order = orderOf(s, measures);
  const inSource = datasets.length > 1 && `list_position([${datasets.map(quoted).join(", ")}], dataset)`;
  const columns = ["dataset, pair_id, position, task, gold", system && "label", ...measures, "text, hypothesis"];
  return [
    "with decisions as (",
    "    select *" + (measures.includes("wrong") ? ", count(*) filter (not correct) over (partition by dataset, pair_id) as wrong" : ""),
    "    from _views.predictions",
    `    where ${among("dataset", datasets)}\n        and ${among("system", systems)}`,
    ")",
    "select distinct " + columns.filter(Boolean).join(", "),
    "from decisions\njoin (select dataset, pair_id, text, hypothesis from _views.pairs) using (dataset, pair_id)",
    conditions.length && "where " + conditions.join("\n    and "),
    "order by " + [order && order.by + (order.way < 0 ? " desc" : ""), inSource, "position"].filter(Boolean).join(", ") + ";",
  ].filter(Boolean).join("\n");
}
