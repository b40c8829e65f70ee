// Why a verdict fell as it did: in sentences, and in tables of what the waterfall adds up.
const CHECKS = new Map(Object.entries({{ glossary.CHECKS | tojson }}));
const MATCHES = {{ glossary.MATCHES | tojson }};
const CLASSES = ["entailment", "neutral", "contradiction"];
const triplet = (label, head, dependent) => (dependent === null ? head : `${label}(${head}, ${dependent})`);
const isCosted = (traits) => traits.evidence[0] === "alignments";
// Edits that settle a pair are its only contribution.
const isSettled = (of) => of("contributions").length === 1 && of("contributions")[0].weight === null;

function terms(of, table, column) {
  const used = Object.entries(MATCHES[table]).filter(([name]) => of(table).some((row) => row[column] === name));
  return used.length > 0 && el("p", { class: "quiet terms" }, used.map(([name, meaning]) => el("span", {}, el("b", {}, name), ": ", meaning, " ")));
}

function evidenceTable(title, note, titles, rows, after = null) {
  const cell = (value) =>
    typeof value === "number" ? el("td", { class: "number" }, figure(value + 0)) : el("td", {}, isolated(value ?? "–"));
  return rows.length > 0 && el("section", {}, el("h3", {}, title), note && el("p", { class: "quiet" }, note),
    el("div", { class: "scroll" }, el("table", {},
      el("thead", {}, el("tr", {}, titles.map((each, i) =>
        el("th", { scope: "col", class: typeof rows[0][i] === "number" && "number" }, each)))),
      el("tbody", {}, rows.map((row) => el("tr", {}, row.map(cell)))))), after);
}

function evidenceTables(of, traits) {
  const found = (how, isWhole) => {
    const isMissing = how === "missing" || how === "none";
    return el("span", { class: isMissing ? "wrong" : isWhole ? "right" : "" },
      isMissing ? "✗ missing" : `${isWhole ? "✓" : "≈"} ${how}`);
  };
  const aboutTriplets = "A triplet is a grammatical relation, such as subj (subject) or mod (modifier), with the two words that it links.";
  return [
    evidenceTable("Triplets", aboutTriplets, ["Hypothesis", "Match", "Text", "Adds"], of("matches").map((m, _, all) => [
      triplet(m.label, m.head, m.dependent), found(m.match_type, m.match_score === 1),
      m.text_head && triplet(m.label, m.text_head, m.text_dependent), m.match_score / all.length]), terms(of, "matches", "match_type")),
    evidenceTable("Words", null, ["Hypothesis", "Match", "Text", "Weight", "Adds"], of("word_matches").map((m) => [
      m.word, found(m.text_word === null ? "missing" : "found", true), m.text_word, m.weight, m.text_word === null ? 0 : m.weight])),
    isCosted(traits) && evidenceTable("Nodes", "A node is a word, name or number.", ["Hypothesis", "Relation", "Text", "Cost", "Weight", "Adds"],
      of("alignments").map((a) => [a.hypothesis_node, found(a.relation, a.relation === "exact"), a.text_node, a.cost, a.weight, -a.cost * a.weight]),
      terms(of, "alignments", "relation")),
    evidenceTable("Triplets", aboutTriplets, ["Hypothesis", "Path in the text", "Cost", "Weight", "Adds"], of("edge_matches").map((e) => [
      triplet(e.label, e.head, e.dependent), found(e.condition, e.condition === "exact"), e.cost, e.weight, -e.cost * e.weight]),
      terms(of, "edge_matches", "condition")),
    evidenceTable("Edits", "These turn the text into the hypothesis. Under the mark up a phrase may be broadened, under down narrowed, and under flat neither.",
      ["Edit", "Mark", "Safe"], of("edits").map((e) => [e.edit, e.polarity,
        e.is_safe === null ? "not known" : el("span", { class: e.is_safe ? "right" : "wrong" }, e.is_safe ? "✓ yes" : "✗ no")])),
    evidenceTable("Findings", !isSettled(of) && "Each adds its value in this pair times a weight that was learned. A veto caps the sum.",
      ["Finding", "Value", "Weight", "Adds"], inStages(of("contributions")).map((c) => [
        c.feature.replaceAll("_", " "), c.value, c.weight ?? (isSettled(of) ? "decides" : "veto"), c.contribution])),
    evidenceTable("Probabilities", null,
      ["Class", "Probability"], of("probabilities").flatMap((p) =>
        CLASSES.map((name) => [name, p["p_" + name]]).filter(([, value]) => value !== null))),
  ];
}

const arcsNote = (of, traits) => el("p", { class: "quiet" }, "A grey arc leads from a word to one that depends on it.",
  of("alignments").length > 0 && !isCosted(traits) &&
    " Coloured lines are only a first alignment. The findings above look further, and they alone make the score.");

function againstThreshold({ score, label }, threshold, { tie }) {
  const isYes = label === "entailment";
  if (Math.abs(score - threshold) < 1e-12) {
    return `A tie: the score equals the threshold, ${+threshold.toFixed(6)}. ` + (tie ? `This run was scored with --tie ${tie}.`
      : isYes ? "This system counts a tie as entailment." : "This system says entailment only above the threshold.");
  }
  let digits = 3;
  while (digits < 12 && +score.toFixed(digits) === +threshold.toFixed(digits)) digits++;
  return isYes === score > threshold &&
    `The score, ${figure(score, digits)}, is ${isYes ? "above" : "below"} the threshold for entailment, ${+threshold.toFixed(digits)}.`;
}

function tiedClasses({ label }, [chances]) {
  const tied = chances && CLASSES.filter((name) => chances["p_" + name] !== null && chances["p_" + name] === chances["p_" + label]);
  return tied?.length > 1 && `A tie: ${tied.join(" and ")} are equally likely. The label is then the one that the run states, or else its first.`;
}

function grounds(verdict, of, traits, settings, threshold) {
  const quoted = (words, side) => words && `“${words}” in the ${side}`;
  const explained = (name) => `the ${name} check` + (CHECKS.has(name) ? `, which looks for ${CHECKS.get(name)}` : "");
  const objections = [
    ...of("checks").map((c) => [`Rejected by the ${c.name} check`,
      [quoted(c.text_words, "text"), quoted(c.hypothesis_words, "hypothesis")].filter(Boolean).join(", "), CHECKS.get(c.name)]),
    ...of("contributions").filter((c) => c.is_veto).map((c) => [capitalised(c.reason), c.words]),
  ];
  const overruled = of("overrulings").map((o) => el("p", { class: "objection overruling" },
    el("b", {}, `The model says ${spoken(o.model_label)}, and is overruled`), isolated(`: ${o.reason}`)));
  const isCut = threshold !== null && verdict.score !== null && !objections.length;
  const skipped = settings.skipped_checks;
  const sentences = [
    (isCut && againstThreshold(verdict, threshold, settings)) || tiedClasses(verdict, of("probabilities")),
    traits.evidence.includes("overrulings") && !overruled.length && verdict.label !== null && "No rule overrules the model here, so its verdict stands.",
    !traits.has_scores && verdict.label !== null && "This run gives labels only.",
    traits.evidence.includes("checks") && !objections.length && `No check ${skipped.length ? "that ran " : ""}rejects this pair.`,
    skipped.length > 0 && `This run skipped ${skipped.map(explained).join("; and ")}.`,
    settings.without.length > 0 && `It was scored without: ${settings.without.join(", ")}.`,
  ].filter(Boolean);
  return [
    overruled,
    objections.map(([title, words, sought]) => el("p", { class: "objection" }, el("b", {}, "✗ " + title),
      words && isolated(`: ${words}`), sought && el("small", {}, `It looks for ${sought}.`))),
    sentences.length > 0 && el("p", { class: "grounds" }, sentences.join(" ")),
  ];
}
