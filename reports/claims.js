// A claim with its verdict, its marked words and its passage: for the page of answers, and for a pair.
const CLAIM_LABELS = { supported: "Supported", contradicted: "Contradicted", not_found: "Not found", unconfirmed: "Unconfirmed", no_verdict: "No verdict" };

// `stretches` are [start, end, class], and a later one wins. Offsets count characters, as Python does.
function withMarks(text, stretches) {
  const characters = [...text];
  const kinds = characters.map(() => null);
  for (const [start, end, kind] of stretches) kinds.fill(kind, Math.max(0, start), Math.max(0, end));
  const parts = [];
  for (let start = 0, end = 1; start < characters.length; end++) {
    if (end < characters.length && kinds[end] === kinds[start]) continue;
    const words = characters.slice(start, end).join("");
    parts.push(kinds[start] ? el(kinds[start] === "match" ? "b" : "mark", { class: kinds[start] }, words) : words);
    start = end;
  }
  return parts;
}

// Each line is a quotation of its own, since two lines need not be neighbours even in one document.
function passageOf(quotes, titles) {
  const byDocument = new Map();
  for (const quote of quotes) {
    const name = quote.documents.join(", ");
    byDocument.set(name, [...(byDocument.get(name) ?? []), quote]);
  }
  return [...byDocument].map(([name, own]) => el("figure", { class: "passage" },
    el("figcaption", {}, name, titles.has(name) && !own[0].text.startsWith(titles.get(name)) && `: ${titles.get(name)}`),
    own.map(({ text, matches, conflicts }) => el("blockquote", { dir: directionOf(text) },
      withMarks(text, [...matches.map((each) => [...each, "match"]), ...conflicts.map((each) => [...each, "conflict"])])))));
}

function findingOn(claim, titles = new Map()) {
  const label = claim.label ?? "no_verdict";
  const reasons = [...new Set(claim.spans.length ? claim.spans.map((each) => each.reason) : [claim.reason])].filter(Boolean);
  const wordsOf = (text) => text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const own = new Set(wordsOf(claim.claim));
  return el("section", { class: "finding", "data-label": label, "aria-label": CLAIM_LABELS[label] },
    el("header", {}, el("b", { class: `${label} last` }, CLAIM_LABELS[label]), claim.score !== null && el("span", { class: "quiet" }, `score ${figure(claim.score)}`)),
    el("p", { class: "said", dir: directionOf(claim.claim) },
      withMarks(claim.claim, claim.spans.map((each) => [each.start_offset - claim.start_offset, each.end_offset - claim.start_offset, "blamed"]))),
    wordsOf(claim.hypothesis ?? "").some((each) => !own.has(each)) && el("p", { class: "quiet" }, "Read as: ", claim.hypothesis),
    reasons.length > 0 && el("ul", {}, reasons.map((each) => el("li", {}, isolated(each)))),
    claim.quotes.length ? passageOf(claim.quotes, titles) : el("p", { class: "quiet" }, "No passage was found for it."));
}

// A pair's tables hold lists as JSON.
const claimFindings = (of) => of("claims").length > 0 && el("section", { class: "claims" }, el("h3", {}, "Claims"),
  of("claims").map((each) => findingOn({ ...each, spans: JSON.parse(each.spans), quotes: JSON.parse(each.quotes) })));
