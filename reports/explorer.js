// The explorer. All its state is in the address: every control changes that, and `show` follows.
const Explorer = (() => {
  const PAGE = 50;
  const FILTERS = ["q", "dataset", "system", "task", "outcome", "gold", "label", "slice"];
  const OUTCOMES = new Map([["error", false], ["correct", true], ["unlabelled", null]]);
  // An order's name, its title, its key, and its SQL; those with `own` are one system's.
  const ORDERS = [
    { name: "hardest", title: "Most systems wrong", key: (p) => -p.wrong, sql: "wrong desc" },
    { name: "easiest", title: "Fewest systems wrong", key: (p) => p.wrong, sql: "wrong" },
    { name: "confident", title: "Most confident", own: (v) => -(v.confidence ?? -Infinity), sql: "confidence desc" },
    { name: "unsure", title: "Least confident", own: (v) => v.confidence ?? Infinity, sql: "confidence" },
    { name: "high", title: "Highest score", own: (v) => -(v.score ?? -Infinity), sql: "score desc" },
    { name: "low", title: "Lowest score", own: (v) => v.score ?? Infinity, sql: "score" },
  ];
  const $ = (selector) => document.querySelector(selector);
  const form = $("#filters");
  const asked = new Set();
  let pairs, runs, systems, datasets, choices, found, opened;

  const state = () => new URLSearchParams(location.hash.slice(1));
  const distinct = (values) => [...new Set(values)];
  const count = (n) => n.toLocaleString("en");
  // As DuckDB's lower does it, letter by letter.
  const lower = (text) => text.replaceAll("Σ", "σ").replaceAll("İ", "i").toLowerCase();
  const isLabel = (label, wanted) =>
    (label ?? "no_answer") === wanted || (wanted === "not_entailment" && label !== null && label !== "entailment");
  const verdictOf = (pair, system) => pair.verdicts.find((v) => v.system === system);
  const orderOf = (s) => ORDERS.find((o) => o.name === s.get("sort") && (o.key || s.get("system")));

  function address(changes) {
    const next = state();
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) next.delete(name);
      else next.set(name, value);
    }
    return "#" + next;
  }
  const addressOf = (pair) =>
    address({ pair: pair.pair_id, in: datasets.length > 1 ? pair.dataset : null, page: null });

  function filtered(s) {
    const f = Object.fromEntries(FILTERS.map((name) => [name, s.get(name)]));
    const words = lower(f.q ?? "");
    const fits = (v) =>
      (!f.system || v.system === f.system) &&
      (!f.label || isLabel(v.label, f.label)) &&
      (!f.outcome || v.correct === OUTCOMES.get(f.outcome));
    const kept = pairs.filter((p) =>
      (!f.dataset || p.dataset === f.dataset) &&
      (f.task === null || (p.task ?? "") === f.task) &&
      (!f.gold || isLabel(p.gold, f.gold)) &&
      (!f.slice || p.slices.some((each) => each.slice === f.slice)) &&
      (!words || p.pair_id === f.q || p.lowered.some((side) => side.includes(words))) &&
      p.verdicts.some(fits));
    const order = orderOf(s);
    const key = order && (order.key ?? ((p) => order.own(verdictOf(p, f.system))));
    return key ? kept.sort((a, b) => key(a) - key(b) || 0) : kept;
  }

  function sql(s) {
    const quoted = (text) => `'${text.replaceAll("'", "''").replaceAll("\r", "' || chr(13) || '")}'`;
    const among = (column, names) =>
      names.length === 1 ? `${column} = ${quoted(names[0])}` : `${column} in (${names.map(quoted).join(", ")})`;
    const labelled = (column, label) =>
      label === "no_answer" ? `${column} is null` : label === "not_entailment" ? `${column} <> 'entailment'` : among(column, [label]);
    const sliced = (name) =>
      `(dataset, pair_id) in (select (dataset, pair_id) from slice_pairs where slice = ${quoted(name)})`;
    const [q, dataset, system, task, outcome, gold, label, slice] = FILTERS.map((name) => s.get(name));
    const has = (side) => `contains(lower(${side}), lower(${quoted(q)}))`;
    const outcomes = new Map([["error", "not correct"], ["correct", "correct"], ["unlabelled", "correct is null"]]);
    const conditions = [
      dataset && among("dataset", [dataset]),
      system && among("system", [system]),
      task !== null && (task ? among("task", [task]) : "task is null"),
      outcome && (outcomes.get(outcome) ?? "false"),
      gold && labelled("gold", gold),
      label && labelled("label", label),
      ...distinct([REPORT.slice, slice]).map((name) => name && sliced(name)),
      q && `(${has("text")} or ${has("hypothesis")} or pair_id = ${quoted(q)})`,
    ].filter(Boolean);
    const inSource = datasets.length > 1 && `list_position([${datasets.map(quoted).join(", ")}], dataset)`;
    return [
      "with decisions as (",
      "    select *, count(*) filter (not correct) over (partition by dataset, pair_id) as wrong",
      "    from predictions",
      `    where ${among("dataset", datasets)}\n        and ${among("system", systems)}`,
      ")",
      `select distinct dataset, pair_id, position, task, gold, ${system ? "label, score, confidence, " : ""}wrong, text, hypothesis`,
      "from decisions\njoin (select dataset, pair_id, text, hypothesis from pairs) using (dataset, pair_id)",
      conditions.length && "where " + conditions.join("\n    and "),
      "order by " + [orderOf(s)?.sql, inSource, "position"].filter(Boolean).join(", "),
    ].filter(Boolean).join("\n");
  }

  // An option's value is JSON, to tell no filter (null) from the pairs that have no task ("").
  function fillForm(s) {
    const orders = ORDERS.filter((o) => o.key || s.get("system")).map((o) => [o.name, o.title]);
    for (const [name, [none, known]] of Object.entries({ ...choices, sort: ["As in the source", orders] })) {
      const value = name === "task" ? s.get(name) : name === "sort" ? orderOf(s)?.name ?? null : s.get(name) || null;
      const options = [[null, none], ...known];
      if (!options.some(([each]) => each === value)) options.push([value, value || "No application"]);
      const select = form.elements[name];
      select.replaceChildren(...options.map(([each, title]) => el("option", { value: JSON.stringify(each) }, title)));
      select.value = JSON.stringify(value);
      select.classList.toggle("set", value !== null);
    }
    if (form.elements.q.value !== (s.get("q") ?? "")) form.elements.q.value = s.get("q") ?? "";
  }

  function marked(text, words) {
    const at = words ? lower(text).indexOf(lower(words)) : -1;
    if (at < 0) return text;
    const end = at + words.length;
    return [text.slice(0, at), el("mark", {}, text.slice(at, end)), text.slice(end)];
  }

  function tally(pair) {
    const n = pair.verdicts.length;
    const yes = pair.verdicts.filter((v) => v.label === "entailment").length;
    return [
      pair.gold === null ? `${yes} of ${n} entail` : `${pair.wrong} of ${n} wrong`,
      pair.gold !== null && el("div", { class: "marks", "aria-hidden": true }, systems.map((system) => {
        const v = verdictOf(pair, system);
        return v && el("span", { class: v.correct ? "right" : "wrong", title: `${system}: ${decisionOf(v)}` }, v.correct ? "✓" : "✗");
      })),
    ];
  }

  function row(pair, s) {
    const v = verdictOf(pair, s.get("system"));
    return el("tr", { "data-pair": pair.pair },
      el("th", { scope: "row" }, el("a", { href: addressOf(pair) }, pair.pair_id),
        el("small", {}, [datasets.length > 1 && pair.dataset, pair.task].filter(Boolean).join(" · "))),
      el("td", { class: "sides" }, el("p", { class: "text" }, marked(pair.text, s.get("q"))),
        el("p", { class: "hypothesis" }, marked(pair.hypothesis, s.get("q")))),
      el("td", { "data-title": "Gold" }, spoken(pair.gold)),
      v && el("td", { "data-title": "Decision" }, decisionOf(v), el("div", {}, outcomeOf(v), v.in_training && el("small", { title: "Trained on this pair" }, " trained"))),
      v && [["Score", v.score], ["Confidence", v.confidence]].map(([title, value]) =>
        el("td", { class: "number", "data-title": title }, figure(value))),
      el("td", { "data-title": "Systems" }, tally(pair)));
  }

  const step = (title, href, rel) =>
    href ? el("a", { href, rel }, title) : el("span", { class: "quiet" }, title);

  function showList(s) {
    const last = Math.max(1, Math.ceil(found.length / PAGE));
    const page = Math.min(last, Math.max(1, parseInt(s.get("page")) || 1));
    const byAny = !s.get("system") && (s.get("outcome") || s.get("label")) && systems.length > 1;
    fillForm(s);
    $("#count").replaceChildren(el("b", {}, count(found.length)),
      ` of ${count(pairs.length)} ${REPORT.listed < REPORT.total ? "listed " : ""}pairs`,
      byAny ? ", for at least one system" : "", found.length ? "" : ". Loosen a filter to see some.");
    $("#clear").hidden = !FILTERS.some((name) => s.has(name));
    const titles = ["Pair", "Text and hypothesis", "Gold", ...(s.get("system") ? ["Decision", "Score", "Confidence"] : []), "Systems"];
    $("#pairs").hidden = !found.length;
    $("#pairs thead").replaceChildren(el("tr", {}, titles.map((title) => el("th", { scope: "col" }, title))));
    $("#pairs tbody").replaceChildren(...found.slice((page - 1) * PAGE, page * PAGE).map((p) => row(p, s)));
    const isPaging = $("#pager").contains(document.activeElement);
    $("#pager").hidden = last === 1;
    $("#pager").replaceChildren(step("← Previous", page > 1 && address({ page: page - 1 }), "prev"),
      el("span", {}, `Page ${page} of ${last}`), step("Next →", page < last && address({ page: page + 1 }), "next"));
    $("#query pre").textContent = sql(s);
    document.title = "Pairs";
    if (opened) $(`tr[data-pair="${opened.pair}"] a`)?.focus();
    else if (isPaging) $("#pairs tbody a")?.focus();
    opened = null;
  }

  function showPair(s) {
    const dataset = s.get("in") || s.get("dataset");
    const pair = pairs.find((p) => p.pair_id === s.get("pair") && (!dataset || p.dataset === dataset));
    const at = found.indexOf(pair);
    const back = address({ pair: null, in: null, why: null, page: at >= PAGE ? Math.floor(at / PAGE) + 1 : null });
    const beside = (by) => at >= 0 && found[at + by] && addressOf(found[at + by]);
    $("#steps").replaceChildren(el("a", { href: back, rel: "up" }, "↑ Back to the list"),
      el("span", { class: "bar", hidden: at < 0 }, step("← Previous", beside(-1), "prev"),
        el("span", {}, `${count(at + 1)} of ${count(found.length)}`), step("Next →", beside(1), "next")));
    const say = (...words) => $("#pair").replaceChildren(el("p", { class: "notice" }, words));
    if (!pair) {
      return say(`This report does not list the pair ${s.get("pair")}. To draw any pair of the database, run `,
        el("code", {}, `toolkit explain ${dataset || datasets[0]} ${s.get("pair")} --html pair.html`));
    }
    document.title = `Pair ${pair.pair_id} of ${pair.dataset}`;
    if (!pair.tokens) {
      const piece = Math.floor(pair.pair / REPORT.piece);
      say("Loading the evidence…");
      if (asked.has(piece)) return;
      asked.add(piece);
      const script = el("script", { src: `pairs-${piece}.js` });
      script.onerror = () => {
        asked.delete(piece);
        say(`The file pairs-${piece}.js is missing. Keep a report’s files together in their folder.`);
      };
      return document.head.append(script);
    }
    const own = runs.filter((run) => run.dataset === pair.dataset);
    showOnePair($("#pair"), pair, own, s.get("why") || s.get("system"), (why) => {
      history.replaceState(null, "", address({ why }));
      show();
    });
    if (opened !== pair) {
      $("#pair").focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    opened = pair;
  }

  function show() {
    const s = state();
    found = filtered(s);
    $("#list").hidden = s.has("pair");
    $("#one").hidden = !s.has("pair");
    $("h1").hidden = s.has("pair");
    (s.has("pair") ? showPair : showList)(s);
  }

  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const links = [...document.querySelectorAll("#pairs tbody a")];
    if (event.target.matches("input, select")) {
      if (event.key !== "Enter" || !event.target.matches("input")) return;
      links[0]?.focus();
    } else if (state().has("pair")) {
      const rel = { j: "next", k: "prev", Escape: "up", "/": "up" }[event.key];
      if (!rel) return;
      $(`#steps a[rel=${rel}]`)?.click();
    } else if (event.key === "/") {
      form.elements.q.focus();
    } else if (event.key === "j" || event.key === "k") {
      const at = links.indexOf(document.activeElement) + (event.key === "j" ? 1 : -1);
      (links[Math.max(0, at)] ?? $("#pager a[rel=next]"))?.focus();
    } else return;
    event.preventDefault();
  }

  function start(packed) {
    const { pairs: listed, runs: described, ...others } = unpack(packed);
    [pairs, runs] = [listed, described];
    for (const pair of pairs) Object.assign(pair, { verdicts: [], slices: [] });
    attach(pairs, others);
    for (const pair of pairs) {
      pair.wrong = pair.verdicts.filter((v) => v.correct === false).length;
      pair.lowered = [lower(pair.text), lower(pair.hypothesis)];
    }
    systems = distinct(runs.map((run) => run.system));
    datasets = distinct(runs.map((run) => run.dataset));
    const titled = (values, title = (each) => each) => values.map((each) => [each, title(each)]);
    const labels = (values) => titled(distinct(["entailment", "not_entailment", ...values]).filter(Boolean), spoken);
    choices = {
      dataset: ["All", titled(datasets)],
      system: ["Any", titled(systems)],
      task: ["All", titled(distinct(pairs.map((p) => p.task ?? "")).sort(), (task) => task || "No application")],
      outcome: ["All", [["error", "Wrong"], ["correct", "Right"], ["unlabelled", "Unlabelled"]]],
      gold: ["All", labels(pairs.map((p) => p.gold))],
      label: ["All", labels(others.verdicts.map((v) => v.label ?? "no_answer"))],
      slice: ["All", titled(distinct(others.slices.map((each) => each.slice)).sort())],
    };
    form.onsubmit = (event) => event.preventDefault();
    form.oninput = ({ target }) => {
      const isSearch = target.name === "q";
      const next = address({ [target.name]: isSearch ? target.value || null : JSON.parse(target.value), page: null });
      history[isSearch ? "replaceState" : "pushState"](null, "", next);
      show();
    };
    $("#pairs tbody").onclick = ({ target }) => {
      if (!target.closest("a") && getSelection().isCollapsed) target.closest("tr").querySelector("a").click();
    };
    $("nav.site a[href='pairs.html']")?.setAttribute("aria-current", "page");
    $("#keys").hidden = false;
    addEventListener("hashchange", show);
    addEventListener("keydown", onKey);
    show();
  }

  function receive(piece, packed) {
    for (const pair of pairs.slice(piece * REPORT.piece, (piece + 1) * REPORT.piece)) pair.tokens = [];
    attach(pairs, unpack(packed));
    show();
  }

  return { start, receive };
})();
