// The waterfall: a score as steps that add up to it. `most` is what a step could have added.
const sumOf = (steps) => steps.reduce((sum, step) => sum + step.value, 0);

function inStages(contributions) {
  const stage = (c) => (c.feature === "prior" ? 0 : c.is_veto ? 2 : 1);
  return [...contributions].sort((a, b) => stage(a) - stage(b) || b.contribution - a.contribution);
}

const logOddsSteps = (rows) => inStages(rows).map((c) =>
  ({ title: c.is_veto ? capitalised(c.reason) : c.reason, detail: c.words, value: c.contribution, isVeto: c.is_veto }));

function graphSteps(of) {
  const costly = (rows) => rows.filter((row) => row.cost * row.weight > 0);
  const steps = [
    { title: "A perfect match", value: 1 },
    ...costly(of("alignments")).map((a) => ({
      title: a.hypothesis_node, detail: a.text_node === null ? "missing" : `${a.relation}: ${a.text_node}`, value: -a.cost * a.weight })),
    ...costly(of("edge_matches")).map((e) => ({
      title: triplet(e.label, e.head, e.dependent), detail: e.condition === "none" ? "missing" : `${e.condition} path`, value: -e.cost * e.weight })),
  ];
  const checks = [...new Set(of("checks").map((c) => c.name))];
  if (checks.length) steps.push({ title: "Rejected by a check", detail: checks.join(", "), value: -sumOf(steps), isVeto: true });
  return steps;
}

// For each kind of evidence that can add up to a score: how it does, and its steps.
const SCORE_STEPS = new Map(Object.entries({
  contributions: (rows, of) => [isSettled(of) ? "The edits settle this pair. The score is the log odds that such edits have given in training."
    : "Each finding adds to the log odds of entailment, or takes from them; 0 is an even chance.", logOddsSteps(rows)],
  alignments: (_, of) => ["Each inexact node or triplet takes its cost times its weight from 1.", graphSteps(of)],
  matches: (rows) => [`Each ${rows[0].dependent === null ? "word" : "triplet"} of the hypothesis can add an equal share.`, rows.map((m) => ({
    title: triplet(m.label, m.head, m.dependent), detail: m.match_type, value: m.match_score / rows.length, most: 1 / rows.length }))],
  claims: (rows) => ["An answer has the score of its weakest claim.", rows.filter((c) => c.score !== null)
    .sort((a, b) => a.score - b.score).slice(0, 1).map((c) => ({ title: c.claim, value: c.score }))],
  word_matches: (rows) => ["Each word of the hypothesis adds its weight if the text has it.", rows.map((m) => ({
    title: m.word, detail: m.text_word === null && "missing", value: m.text_word === null ? 0 : m.weight, most: m.weight }))],
}));

function scoreSteps(of, { evidence: [first], note }, score) {
  const steps = of(first).length > 0 && SCORE_STEPS.get(first);
  return steps ? steps(of(first), of) : [note, [{ title: "The system’s score", value: score }]];
}

function waterfall(heading, note, steps, total, threshold, range) {
  let reached = 0;
  const spans = steps.map((step) => [reached, (reached += step.value)]);
  const ends = [...range, total.value, threshold ?? 0, ...spans.flat()];
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const x = (value) => (100 * (value - low)) / (high - low || 1);
  const mark = (kind, from, to = from) =>
    el("i", { class: kind, style: `left:${x(Math.min(from, to))}%;width:${Math.abs(x(to) - x(from))}%` });
  const row = (step, [from, to], kind) => el("tr", { "data-value": step.value, class: kind },
    el("th", { scope: "row" }, isolated(step.title), step.detail && [" ", el("small", {}, isolated(step.detail))]),
    el("td", { class: "track", "aria-hidden": true }, mark("zero", 0), threshold !== null && mark("threshold", threshold),
      step.most > step.value && mark("forgone", from, from + step.most), mark("step", from, to), kind !== "total" && mark("thread", to)),
    el("td", { class: "number" }, kind !== "total" && step.value > 0 && "+", figure(step.value + 0)));
  return el("section", {}, el("h3", {}, heading), el("p", { class: "quiet" }, note,
    threshold !== null && ` The dashed line is the threshold, ${+threshold.toFixed(3)}.`),
    el("table", { class: "waterfall" },
      el("tbody", {}, steps.map((step, i) => row(step, spans[i], step.isVeto ? "veto" : step.value < 0 ? "down" : "up"))),
      el("tfoot", {}, row(total, [0, total.value], "total"))));
}

function waterfalls(of, traits, score, threshold) {
  const isLogOdds = traits.is_log_odds;
  const against = logOddsSteps(of("contradiction_contributions"));
  return [
    waterfall("How the score adds up", ...scoreSteps(of, traits, score),
      { title: "Score", detail: isLogOdds && "log odds", value: score }, threshold, isLogOdds ? [-0.5, 0.5] : [0, 1]),
    against.length > 0 && waterfall("Contradiction or neutral", "If it is no entailment, these findings choose between the other two.",
      against, { title: "Contradiction", detail: "log odds", value: sumOf(against) }, 0, [-0.5, 0.5]),
  ];
}
