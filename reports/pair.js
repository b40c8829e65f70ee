// The view of one pair. Data reaches the page only as text nodes and attribute values.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}
const el = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const figure = (value) => (value == null ? "–" : value.toFixed(3).replace("-", "−"));
const spoken = (label) => (label ?? "unlabelled").replace("_", " ");
const decisionOf = ({ label }) => spoken(label ?? "no_answer");
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const outcomeOf = ({ correct }) =>
  correct !== null && el("span", { class: correct ? "right" : "wrong" }, correct ? "✓ right" : "✗ wrong");

// Tables of columns, as packing.py packs them, to lists of rows.
function unpack(packed) {
  return Object.fromEntries(Object.entries(packed).map(([name, columns]) => {
    const rows = [];
    for (const [column, { values, codes, repeats }] of Object.entries(columns)) {
      let at = 0;
      codes.forEach((code, i) => {
        for (let left = repeats?.[i] ?? 1; left > 0; left--) (rows[at++] ??= {})[column] = values[code];
      });
    }
    return [name, rows];
  }));
}

function attach(pairs, tables) {
  for (const [name, rows] of Object.entries(tables)) {
    for (const row of rows) (pairs[row.pair][name] ??= []).push(row);
  }
}

const triplet = (label, head, dependent) => (dependent === null ? head : `${label}(${head}, ${dependent})`);

function evidenceTable(title, note, titles, rows) {
  const cell = (value) =>
    typeof value === "number" ? el("td", { class: "number" }, figure(value)) : el("td", {}, value ?? "–");
  return rows.length > 0 && el("section", {}, el("h3", {}, title), note && el("p", { class: "quiet" }, note),
    el("div", { class: "scroll" }, el("table", {},
      el("thead", {}, el("tr", {}, titles.map((each, i) =>
        el("th", { scope: "col", class: typeof rows[0][i] === "number" && "number" }, each)))),
      el("tbody", {}, rows.map((row) => el("tr", {}, row.map(cell)))))));
}

function evidenceTables(of, traits) {
  const found = (how, isWhole) => {
    const isMissing = how === "missing" || how === "none";
    return el("span", { class: isMissing ? "wrong" : isWhole ? "right" : "" },
      isMissing ? "✗ missing" : `${isWhole ? "✓" : "≈"} ${how}`);
  };
  const isCosted = traits.evidence[0] === "alignments";
  return [
    evidenceTable("Triplets", null, ["Hypothesis", "Match", "Text"], of("matches").map((m) => [
      triplet(m.label, m.head, m.dependent), found(m.match_type, m.match_score === 1),
      m.text_head && triplet(m.label, m.text_head, m.text_dependent)])),
    evidenceTable("Words", null, ["Hypothesis", "Match", "Text", "Weight"], of("word_matches").map((m) => [
      m.word, found(m.text_word === null ? "missing" : "found", true), m.text_word, m.weight])),
    evidenceTable("Nodes", null, ["Hypothesis", "Relation", "Text", ...(isCosted ? ["Cost", "Weight"] : [])],
      of("alignments").map((a) => [a.hypothesis_node, found(a.relation, a.relation === "exact"), a.text_node,
        ...(isCosted ? [a.cost, a.weight] : [])])),
    evidenceTable("Triplets", null, ["Hypothesis", "Path in the text", ...(isCosted ? ["Cost", "Weight"] : [])], of("edge_matches").map((e) => [
      triplet(e.label, e.head, e.dependent), found(e.condition, e.condition === "exact"), ...(isCosted ? [e.cost, e.weight] : [])])),
    evidenceTable("Probabilities", of("probabilities")[0]?.truncated && "The pair was cut to fit the model.",
      ["Class", "Probability"], of("probabilities").flatMap((p) =>
        ["entailment", "neutral", "contradiction"].map((name) => [name, p["p_" + name]]).filter(([, value]) => value !== null))),
  ];
}

function objections(of, traits) {
  const quoted = (words, side) => words && `“${words}” in the ${side}`;
  const items = [
    ...of("checks").map((c) => [`Rejected by the ${c.name} check`,
      [quoted(c.text_words, "text"), quoted(c.hypothesis_words, "hypothesis")].filter(Boolean).join(", ")]),
    ...of("contributions").filter((c) => c.is_veto).map((c) => [capitalised(c.reason), c.words]),
  ];
  if (!items.length) return traits.evidence.includes("checks") && el("p", { class: "quiet" }, "No check rejects this pair.");
  return items.map(([title, words]) => el("p", { class: "objection" }, el("b", {}, "✗ " + title), words && `: ${words}`));
}

function verdictCard(verdict, traits, isChosen, choose) {
  const card = el("button", { type: "button", class: "card", "aria-pressed": String(isChosen), "data-system": verdict.system },
    el("b", {}, verdict.system, verdict.in_training && el("abbr", { title: "Trained on this pair" }, "*")),
    el("span", {}, decisionOf(verdict)),
    el("small", {}, outcomeOf(verdict), traits.has_scores && el("span", {}, figure(verdict.score))));
  card.onclick = () => choose(verdict.system);
  return card;
}

// Draw a pair into `root`, with the evidence of the system `wanted`; `choose` is told of another.
function showOnePair(root, pair, runs, wanted, choose) {
  const verdicts = runs.flatMap((run) => pair.verdicts.filter((v) => v.system === run.system));
  const traitsOf = (v) => JSON.parse(runs.find((run) => run.system === v.system).traits);
  // Unless one is asked for, a system that gives its reasons in words.
  const verdict = verdicts.find((v) => v.system === wanted) ?? verdicts.find((v) => traitsOf(v).evidence[0] === "contributions") ?? verdicts[0];
  const traits = traitsOf(verdict);
  const hasScore = traits.has_scores && verdict.score !== null;
  const of = (table) => (pair[table] ?? []).filter((row) => row.system === verdict.system);
  const hadFocus = root.contains(document.activeElement) && document.activeElement.matches(".card");
  const arcs = el("div", { class: "arcs" });
  const isStored = pair.dataset !== null;
  root.replaceChildren(el("article", {},
    el("h1", {}, isStored ? `Pair ${pair.pair_id}` : "A new pair", " ",
      isStored && el("small", {}, [pair.dataset, pair.task].filter(Boolean).join(" · "))),
    el("dl", {}, el("dt", {}, "Text"), el("dd", { class: "side" }, pair.text),
      el("dt", {}, "Hypothesis"), el("dd", { class: "side" }, el("b", {}, pair.hypothesis)),
      isStored && [el("dt", {}, "Gold"), el("dd", {}, el("b", {}, spoken(pair.gold)))],
      pair.slices?.length && [el("dt", {}, "Slices"), el("dd", {}, pair.slices.map((each) => [el("span", { class: "chip" }, each.slice), " "]))]),
    verdicts.length > 1 && [
      el("div", { class: "cards", role: "group", "aria-label": "Each system’s verdict" },
        verdicts.map((v) => verdictCard(v, traitsOf(v), v === verdict, choose))),
      el("p", { class: "quiet hint" }, "Each system’s decision and score. Choose one to see its reasons.",
        verdicts.some((v) => v.in_training) && " * Trained on this pair, which flatters it.")],
    el("h2", {}, verdict.label === null ? `${verdict.system} gives no answer` : `Why ${verdict.system} says ${spoken(verdict.label)}`),
    el("p", { class: "verdict" }, [outcomeOf(verdict), hasScore && `score ${figure(verdict.score)}`,
      verdict.confidence !== null && `confidence ${figure(verdict.confidence)}`,
      verdict.in_training && "trained on this pair"].filter(Boolean).map((each, i) => [i > 0 && " · ", each])),
    of("rationales").map((each) => el("blockquote", { class: "rationale" }, each.rationale)),
    objections(of, traits), arcs,
    el("div", { class: traits.evidence[0] === "contributions" ? "reasons wordy" : "reasons" },
      el("div", {}, hasScore && waterfalls(of, traits, verdict.score, pair.task)), el("div", {}, evidenceTables(of, traits)))));
  drawArcs(arcs, pair.tokens ?? [], of);
  if (hadFocus) root.querySelector("[aria-pressed=true]").focus({ preventScroll: true });
}
