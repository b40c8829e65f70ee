// A reader's corrections and notes. The browser keeps them for this page's address, one item each,
// so that two tabs do not undo each other. A mark holds only for the sentences that it was made on.
// It has the gold and note that the reader wants, and as seen_gold and seen_note those that were stored.
const Marks = (() => {
  const PREFIX = `toolkit-mark ${JSON.stringify(location.pathname)} `;
  const FILE = "annotations.jsonl";
  const PARTS = ["gold", "note"];
  const refused = new Map(); // changes that the browser would not keep
  let marks;

  const identity = ({ dataset, pair_id, text, hypothesis }) => ({ dataset, pair_id, text, hypothesis });
  const keyOf = (pair) => (pair.markKey ??= PREFIX + JSON.stringify(identity(pair)));

  // What the database held when the report was written, as a mark that changes nothing.
  function stored(pair) {
    const { gold, note, original_gold } = pair.annotation ?? { gold: null, note: null, original_gold: pair.gold };
    return { gold, note, seen_gold: gold, seen_note: note, seen_original_gold: original_gold };
  }
  // A mark that does not say what its reader saw was made where nothing stored was shown.
  const seen = (mark, part) => mark[`seen_${part}`] ?? null;
  const changes = (mark) => Object.fromEntries(PARTS.filter((part) => mark[part] !== seen(mark, part)).map((part) => [part, mark[part]]));
  const unlessIdle = (mark) => (Object.keys(changes(mark)).length ? mark : null);

  function isOvertaken(pair) {
    const [mark, now] = [marks.get(keyOf(pair)), stored(pair)];
    return mark !== undefined && Object.keys(now).some((key) =>
      key.startsWith("seen_") && (key in mark || key !== "seen_original_gold") && (mark[key] ?? null) !== now[key]);
  }

  // Forget what the database has taken over, so that it cannot later undo a change there.
  function settle(pairs) {
    for (const pair of pairs.filter((each) => marks.has(keyOf(each)))) {
      const [mark, now] = [{ ...marks.get(keyOf(pair)) }, stored(pair)];
      for (const part of Object.keys(changes(mark))) if (mark[part] === now[part]) mark[`seen_${part}`] = now[part];
      put(keyOf(pair), unlessIdle(mark));
    }
    load();
  }

  function load() {
    marks = new Map();
    try {
      for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) marks.set(key, JSON.parse(localStorage[key]));
    } catch {
      // Storage is switched off, which the first mark will say.
    }
    for (const [key, mark] of refused) mark ? marks.set(key, mark) : marks.delete(key);
  }

  function put(key, mark) {
    try {
      mark ? localStorage.setItem(key, JSON.stringify(mark)) : localStorage.removeItem(key);
      refused.delete(key);
    } catch {
      refused.set(key, mark);
    }
  }

  function keep(key, mark) {
    put(key, mark);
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

  const inWords = (parts, verbs) => PARTS.filter((part) => part in parts).map((part, i) => [i > 0 && "; ",
    parts[part] === null ? `the ${part === "gold" ? "correction" : "note"} is withdrawn`
      : part === "gold" ? `${verbs} ${spoken(parts.gold)}` : ["note: ", el("bdi", {}, parts.note)]]);

  function storedLine(pair) {
    const parts = Object.fromEntries(PARTS.filter((part) => stored(pair)[part] !== null).map((part) => [part, stored(pair)[part]]));
    return pair.annotation && el("p", { class: "mark stored" }, el("b", {}, "Stored: "), inWords(parts, "gold is"));
  }

  function markLine(pair) {
    const mark = marks.get(keyOf(pair));
    return mark && el("p", { class: "mark" }, el("b", {}, "Your mark: "), inWords(changes(mark), "corrected to"),
      isOvertaken(pair) && el("b", { class: "wrong" }, " The pair has changed in the database since."));
  }

  function fields(pair, tell) {
    const [now, key] = [stored(pair), keyOf(pair)];
    const current = () => marks.get(key) ?? now;
    const offered = REPORT.offered.find((each) => each.dataset === pair.dataset).labels.filter((label) => label !== now.seen_original_gold);
    const inputs = {
      gold: el("select", { name: "correction" }, el("option", { value: "" }, "No correction"),
        distinct([...offered, now.gold, current().gold]).filter(Boolean).map((label) => el("option", { value: label }, spoken(label)))),
      note: el("textarea", { name: "note", rows: 1, dir: "auto" }),
    };
    const withdrawals = PARTS.map((part) => {
      const input = inputs[part];
      input.value = current()[part] ?? "";
      input.oninput = () => {
        keep(key, unlessIdle({ ...now, ...current(), [part]: input.value.trim() || null }));
        tell();
      };
      return now[part] !== null && button(`Withdraw the ${part === "gold" ? "correction" : "note"}`, () => {
        input.value = "";
        input.oninput();
      });
    });
    return [el("label", {}, "Correct the gold label", inputs.gold), el("label", { class: "note" }, "Note", inputs.note), withdrawals];
  }

  function form(pair) {
    const root = el("div", { class: "marking", role: "group", "aria-label": "Mark this pair" });
    const [lines, state] = [el("div", { class: "lines" }), el("p", { class: "quiet", role: "status" })];
    const decide = (title, next) => button(title, () => {
      keep(keyOf(pair), next());
      draw();
    });
    const [saving, dropping] = [button(`Save ${FILE}`, save), decide("Drop my mark", () => null)];
    function tell() {
      lines.replaceChildren(storedLine(pair) || "", markLine(pair) || "");
      state.replaceChildren(marks.size ? tally() + " " : "", warning() || "");
      [saving.disabled, dropping.hidden] = [!marks.size, !marks.has(keyOf(pair))];
    }
    function draw() {
      const keeping = decide("Keep my mark", () => unlessIdle({ ...stored(pair), ...changes(marks.get(keyOf(pair))) }));
      root.replaceChildren();
      filled(root, {}, [lines, isOvertaken(pair) ? keeping : fields(pair, tell), dropping, saving, state]);
      tell();
    }
    draw();
    return root;
  }

  function showBar(bar, pairs, changed) {
    const listed = new Set(pairs.map(keyOf));
    const strays = [...marks.keys()].filter((key) => !listed.has(key));
    const overtaken = pairs.filter(isOvertaken).length;
    const removing = (title, keys) => button(title, () => {
      if (!confirm(`${title}? A file that you saved keeps them.`)) return;
      for (const key of keys) put(key, null);
      load();
      changed();
    });
    bar.hidden = !marks.size;
    bar.replaceChildren();
    filled(bar, {}, [el("span", {}, el("a", { href: "#marked=1" }, tally()),
      strays.length > 0 && `, of which this report no longer lists ${count(strays.length)}`,
      ". To store your marks, save the file and run ", el("code", {}, `toolkit annotate DATASET --file ${FILE}`), ", then write the report again. ",
      overtaken > 0 && el("b", { class: "wrong" }, `${count(overtaken)} of them changed in the database since. Open each, and keep or drop your mark. `), warning()),
      el("span", {}, button(`Save ${FILE}`, save), " ",
        strays.length > 0 && [removing("Remove the unlisted marks", strays), " "], removing("Remove all marks", [...marks.keys()]))]);
  }

  load();
  addEventListener("storage", load);
  return { has: (pair) => marks.has(keyOf(pair)), summary: (pair) => [storedLine(pair), markLine(pair)], settle, form, showBar };
})();
