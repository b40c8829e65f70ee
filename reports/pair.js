// The view of one pair. Data reaches the page only as text nodes and attribute values.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}
const el = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const figure = (value, digits = 3) => (value == null ? "–" : value.toFixed(digits).replace("-", "−"));
const spoken = (label) => (label ?? "unlabelled").replaceAll("_", " ");
const decisionOf = ({ label }) => spoken(label ?? "no_answer");
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const outcomeOf = ({ correct, agrees = correct }) =>
  correct !== null && el("span", { class: correct ? "right" : "wrong" }, !correct ? "✗ wrong" : agrees ? "✓ right" : "✓ right on two classes");
const TASK_NAMES = new Map(Object.entries({{ task_names | tojson }}));
const taskName = (task) => (TASK_NAMES.has(task) ? `${task}, ${TASK_NAMES.get(task)}` : task);

const RTL = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]";
const [RTL_LETTER, RTL_PHRASE] = [new RegExp(RTL), new RegExp(`(${RTL}+(?:[ _]${RTL}+)*)`)];
// That of most of the words that are no names, as in pages.py; null without any letter.
function directionOf(text) {
  const votes = text.split(/\s+/).filter((word) => /\p{L}/u.test(word))
    .map((word) => (RTL_LETTER.test(word) ? 1 : word === word.toLowerCase() ? -1 : 0));
  const inner = votes.slice(1, -1);
  return votes.length ? ((inner.some(Boolean) ? inner : votes).reduce((a, b) => a + b) > 0 ? "rtl" : "ltr") : null;
}
// Right-to-left words inside our own wording, where two that a comma divides would change places.
const isolated = (text) =>
  typeof text === "string" ? text.split(RTL_PHRASE).map((part, i) => (i % 2 ? el("bdi", {}, part) : part)) : text;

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

{% include "pair-reasons.js" %}
{% include "pair-flips.js" %}
{% include "claims.js" %}

// What a reader must know of a run, each remark under its sign.
const remarksOn = (run) => Object.entries(JSON.parse(run.remarks));
const signsOf = (run) => remarksOn(run).map(([sign, remark]) => el("abbr", { class: "wrong", title: remark }, sign));
function notice(runs) {
  const lines = runs.flatMap(remarksOn).map(([sign, remark]) => el("span", {}, el("b", {}, sign), " ", remark, " "));
  return lines.length > 0 && el("p", { class: "notice remarks" }, lines);
}
const sourceLabel = (pair) => pair.annotation?.gold && pair.annotation.original_gold !== pair.gold &&
  el("small", {}, `corrected from ${spoken(pair.annotation.original_gold)}`);

function verdictCard(verdict, run, isChosen, choose) {
  const card = el("button", { type: "button", class: "card", "aria-pressed": String(isChosen), "data-system": verdict.system },
    el("b", {}, verdict.system, verdict.in_training && el("abbr", { title: "Trained on this pair" }, "*"), signsOf(run)),
    el("span", {}, decisionOf(verdict)),
    el("small", {}, outcomeOf(verdict), verdict.score !== null && el("span", {}, figure(verdict.score))));
  card.onclick = () => choose(verdict.system);
  return card;
}

// Draw a pair into `root`, with the evidence of the system `wanted`; `choose` is told of another.
function showOnePair(root, pair, runs, wanted, choose, { marking = null, related = null } = {}) {
  const verdicts = runs.flatMap((run) => pair.verdicts.filter((v) => v.system === run.system));
  const runOf = (v) => runs.find((run) => run.system === v.system);
  const traitsOf = (v) => JSON.parse(runOf(v).traits);
  // Unless one is asked for, a system that gives its reasons in words.
  const verdict = verdicts.find((v) => v.system === wanted) ?? verdicts.find((v) => traitsOf(v).evidence[0] === "contributions") ?? verdicts[0];
  const isStored = pair.dataset !== null;
  const side = (text, kind) => el("dd", { class: kind, dir: directionOf(text) }, text);
  const opening = [
    el("h1", {}, isStored ? `Pair ${pair.pair_id}` : "A new pair", " ",
      isStored && el("small", {}, [pair.dataset, pair.task && taskName(pair.task)].filter(Boolean).join(" · "))),
    el("dl", {}, el("dt", {}, "Text"), side(pair.text, "side"), el("dt", {}, "Hypothesis"), side(pair.hypothesis, "side hypothesis"),
      isStored && [el("dt", {}, "Gold"), el("dd", {}, el("b", {}, spoken(pair.gold)), " ", sourceLabel(pair))],
      pair.slices?.length && [el("dt", {}, "Slices"), el("dd", {}, pair.slices.map((each) => [el("span", { class: "chip" }, each.slice), " "]))],
      related),
  ];
  if (!verdict) return root.replaceChildren(el("article", {}, opening, marking, el("p", { class: "quiet" }, "No system here has decided this pair.")));
  const [traits, settings] = [traitsOf(verdict), JSON.parse(runOf(verdict).settings)];
  const cuts = new Map(Object.entries(traits.thresholds));
  const threshold = cuts.get(pair.task) ?? cuts.get("") ?? null;
  const of = (table) => (pair[table] ?? []).filter((row) => row.system === verdict.system);
  const hadFocus = root.contains(document.activeElement) && document.activeElement.matches(".card");
  const arcs = el("div", { class: "arcs" });
  root.replaceChildren(el("article", {},
    opening,
    verdicts.length > 1 && el("div", { class: "systems" },
      el("div", { class: "cards", role: "group", "aria-label": "Each system’s verdict" },
        verdicts.map((v) => verdictCard(v, runOf(v), v === verdict, choose))),
      el("p", { class: "quiet hint" }, "Each system’s decision. Choose one to see its reasons.",
        verdicts.some((v) => v.in_training) && " * Trained on this pair, which flatters it.")),
    notice(verdicts.map(runOf)),
    marking,
    el("h2", {}, verdict.label === null ? `${verdict.system} gives no answer` : `Why ${verdict.system} says ${spoken(verdict.label)}`),
    el("p", { class: "verdict" }, [outcomeOf(verdict), verdict.score !== null && `score ${figure(verdict.score)}`,
      verdict.confidence !== null && `confidence ${figure(verdict.confidence)}`,
      verdict.in_training && "trained on this pair", verdict.truncated && "truncated for a model"].filter(Boolean).map((each, i) => [i > 0 && " · ", each])),
    of("rationales").map((each) => el("blockquote", { class: "rationale", dir: directionOf(each.rationale) }, each.rationale)),
    grounds(verdict, of, traits, settings, threshold),
    el("div", { class: traits.evidence[0] === "contributions" ? "reasons wordy" : "reasons" },
      el("div", {}, verdict.score !== null && waterfalls(of, traits, verdict.score, threshold)),
      el("div", {}, evidenceTables(of, traits))),
    claimFindings(of),
    whatIfs(pair.tokens ?? [], of),
    pair.tokens?.length > 0 && el("section", { class: "parse" }, el("h3", {}, "The sentences as parsed"), arcsNote(of, traits), arcs,
      !isCosted(traits) && terms(of, "alignments", "relation"))));
  drawArcs(arcs, pair.tokens ?? [], of, isCosted(traits));
  if (!hadFocus) return;
  const [card, heading] = [root.querySelector("[aria-pressed=true]"), root.querySelector("h2")];
  card.focus({ preventScroll: true });
  // On a phone the cards lie below the reasons that they change.
  if (card.offsetTop > heading.offsetTop) heading.scrollIntoView();
}
