// The waterfall: a score as steps that add up to it. `most` is what a step could have added.
const sumOf = (steps) => steps.reduce((sum, step) => sum + step.value, 0);

function logOddsSteps(rows) {
  const stage = (c) => (c.feature === "prior" ? 0 : c.is_veto ? 2 : 1);
  return [...rows].sort((a, b) => stage(a) - stage(b) || b.contribution - a.contribution).map((c) =>
    ({ title: (c.is_veto ? "Veto: " : "") + c.reason, detail: c.words, value: c.contribution, isVeto: c.is_veto }));
}

function graphSteps(of) {
  const costly = (rows) => rows.filter((row) => row.cost * row.weight > 0);
  const steps = [
    { title: "A perfect match", value: 1 },
    ...costly(of("alignments")).map((a) => ({
      title: a.hypothesis_node, detail: a.text_node === null ? "missing" : `${a.relation}: ${a.text_node}`, value: -a.cost * a.weight })),
    ...costly(of("edge_matches")).map((e) => ({
      title: triplet(e.label, e.head, e.dependent), detail: e.condition === "none" ? "missing" : `${e.condition} path`, value: -e.cost * e.weight })),
  ];
  if (!of("alignments").length) steps.push({ title: "The hypothesis has no word to match", value: -1 });
  const checks = [...new Set(of("checks").map((c) => c.name))];
  if (checks.length) steps.push({ title: "Rejected by a check", detail: checks.join(", "), value: -sumOf(steps), isVeto: true });
  return steps;
}

function scoreSteps(of, kind, score) {
  if (kind === "evidence") return ["Each finding adds to the log odds of entailment, or takes from them.", logOddsSteps(of("contributions"))];
  if (kind.startsWith("graph")) return ["Each inexact node or triplet takes its cost times its weight from 1.", graphSteps(of)];
  const [matches, words] = [of("matches"), of("word_matches")];
  if (matches.length) {
    return [`Each ${matches[0].dependent === null ? "word" : "triplet"} of the hypothesis can add an equal share.`, matches.map((m) => ({
      title: triplet(m.label, m.head, m.dependent), detail: m.match_type, value: m.match_score / matches.length, most: 1 / matches.length }))];
  }
  if (words.length) {
    return ["Each word of the hypothesis adds its weight if the text has it.", words.map((m) => ({
      title: m.word, detail: m.text_word === null && "missing", value: m.text_word === null ? 0 : m.weight, most: m.weight }))];
  }
  const [note, title] =
    kind === "imported" ? ["This run was imported, without its reasons.", "The imported score"]
    : kind === "neural" ? ["A neural model gives no reasons.", "The probability of entailment"]
    : kind.startsWith("always") ? ["This baseline does not read the pair.", "The same for every pair"]
    : ["The hypothesis has no content word.", "Nothing to match"];
  return [note, [{ title, value: score }]];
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
    el("th", { scope: "row" }, step.title, step.detail && [" ", el("small", {}, step.detail)]),
    el("td", { class: "track", "aria-hidden": true }, mark("zero", 0), threshold !== null && mark("threshold", threshold),
      step.most > step.value && mark("forgone", from, from + step.most), mark("step", from, to), kind !== "total" && mark("thread", to)),
    el("td", { class: "number" }, kind !== "total" && step.value > 0 && "+", figure(step.value + 0)));
  return el("section", {}, el("h3", {}, heading), el("p", { class: "quiet" }, note,
    threshold !== null && ` The dashed line is the threshold, ${+threshold.toFixed(3)}.`),
    el("table", { class: "waterfall" },
      el("tbody", {}, steps.map((step, i) => row(step, spans[i], step.isVeto ? "veto" : step.value < 0 ? "down" : "up"))),
      el("tfoot", {}, row(total, [0, total.value], "total"))));
}

function waterfalls(of, run, score, task) {
  const isLogOdds = run.kind === "evidence";
  const against = logOddsSteps(of("contradiction_contributions"));
  const cuts = new Map(Object.entries(JSON.parse(run.thresholds)));
  // Among three classes the likeliest wins, so that no one threshold holds.
  const threshold = against.length ? null : cuts.get(task) ?? cuts.get("") ?? null;
  return [
    waterfall("How the score adds up", ...scoreSteps(of, run.kind, score),
      { title: "Score", detail: isLogOdds && "log odds", value: score }, threshold, isLogOdds ? [-0.5, 0.5] : [0, 1]),
    against.length > 0 && waterfall("Contradiction or neutral", "If it is no entailment, these findings choose between the other two.",
      against, { title: "Contradiction", detail: "log odds", value: sumOf(against) }, 0, [-0.5, 0.5]),
  ];
}
