// A reader's corrections and notes. The browser keeps them for this page's address, one item each,
// so that two tabs do not undo each other. A mark holds only for the sentences that it was made on.
const Marks = (() => {
  const PREFIX = `toolkit-mark ${JSON.stringify(location.pathname)} `;
  const FILE = "annotations.jsonl";
  const refused = new Map(); // changes that the browser would not keep
  let marks;

  const identity = ({ dataset, pair_id, text, hypothesis }) => ({ dataset, pair_id, text, hypothesis });
  const keyOf = (pair) => (pair.markKey ??= PREFIX + JSON.stringify(identity(pair)));

  function load() {
    marks = new Map();
    try {
      for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) marks.set(key, JSON.parse(localStorage[key]));
    } catch {
      // Storage is switched off, which the first mark will say.
    }
    for (const [key, mark] of refused) mark ? marks.set(key, mark) : marks.delete(key);
  }

  function keep(key, mark) {
    try {
      mark ? localStorage.setItem(key, JSON.stringify(mark)) : localStorage.removeItem(key);
      refused.delete(key);
    } catch {
      refused.set(key, mark);
    }
    load();
  }

  function save() {
    const rows = [...marks].map(([key, mark]) => ({ ...JSON.parse(key.slice(PREFIX.length)), ...mark }));
    rows.sort((a, b) => a.dataset.localeCompare(b.dataset, "en") || a.pair_id.localeCompare(b.pair_id, "en", { numeric: true }));
    // Some readers end a line at these three, which JSON leaves as they are.
    const text = rows.map((row) => JSON.stringify(row) + "\n").join("")
      .replace(/[\u0085\u2028\u2029]/g, (each) => "\\u" + each.charCodeAt(0).toString(16).padStart(4, "0"));
    const href = URL.createObjectURL(new Blob([text], { type: "application/jsonl" }));
    el("a", { href, download: FILE }).click();
  }

  const button = (title, onclick) => Object.assign(el("button", { type: "button" }, title), { onclick });
  const tally = () => `${count(marks.size)} marked ${marks.size === 1 ? "pair" : "pairs"}`;
  const warning = () => [...refused.values()].some(Boolean) &&
    el("b", { class: "wrong" }, "This browser will not keep your marks. Save the file before you leave the page.");

  // A two-way dataset is offered two labels and a three-way one three.
  function labelsFor(pair, pairs, chosen) {
    const used = new Set(pairs.filter((p) => p.dataset === pair.dataset).map((p) => p.gold));
    const [isThreeWay, isTwoWay] = [used.has("neutral") || used.has("contradiction"), used.has("not_entailment")];
    const offered = ["entailment", ...(isThreeWay || !isTwoWay ? ["neutral", "contradiction"] : []), (isTwoWay || !isThreeWay) && "not_entailment"];
    return distinct([...offered.filter((label) => label !== pair.gold), chosen]).filter(Boolean);
  }

  function form(pair, pairs) {
    const mark = marks.get(keyOf(pair));
    const gold = el("select", { name: "correction" }, el("option", { value: "" }, "No correction"),
      labelsFor(pair, pairs, mark?.gold).map((label) => el("option", { value: label }, spoken(label))));
    const note = el("textarea", { name: "note", rows: 1, dir: "auto" });
    const state = el("p", { class: "quiet", role: "status" });
    const saving = button(`Save ${FILE}`, save);
    [gold.value, note.value] = [mark?.gold ?? "", mark?.note ?? ""];
    const tell = () => {
      state.replaceChildren(marks.size ? tally() + " " : "", warning() || "");
      saving.disabled = !marks.size;
    };
    gold.oninput = note.oninput = () => {
      const next = { gold: gold.value || null, note: note.value.trim() || null };
      keep(keyOf(pair), next.gold || next.note ? next : null);
      tell();
    };
    tell();
    return el("div", { class: "marking", role: "group", "aria-label": "Mark this pair" },
      el("label", {}, "Correct the gold label", gold), el("label", { class: "note" }, "Note", note), saving, state);
  }

  function summary(pair) {
    const mark = marks.get(keyOf(pair));
    return mark && el("p", { class: "mark" }, el("b", {}, mark.gold ? `Corrected to ${spoken(mark.gold)}` : "Note"),
      mark.note && [": ", el("bdi", {}, mark.note)]);
  }

  function showBar(bar, pairs, changed) {
    const listed = new Set(pairs.map(keyOf));
    const strays = [...marks.keys()].filter((key) => !listed.has(key));
    const removing = (title, keys) => button(title, () => {
      if (!confirm(`${title}? A file that you saved keeps them.`)) return;
      for (const key of keys) keep(key, null);
      changed();
    });
    bar.hidden = !marks.size;
    bar.replaceChildren();
    filled(bar, {}, [el("span", {}, el("a", { href: "#marked=1" }, tally()),
      strays.length > 0 && `, of which this report no longer lists ${count(strays.length)}`,
      ". To store your marks, save the file and run ", el("code", {}, `toolkit annotate DATASET --file ${FILE}`), ". ", warning()),
      el("span", {}, button(`Save ${FILE}`, save), " ",
        strays.length > 0 && [removing("Remove the unlisted marks", strays), " "], removing("Remove all marks", [...marks.keys()]))]);
  }

  load();
  addEventListener("storage", load);
  return { has: (pair) => marks.has(keyOf(pair)), form, summary, showBar };
})();
