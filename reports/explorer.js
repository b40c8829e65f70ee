{% include "explorer-query.js" %}
{% include "explorer-marks.js" %}

// The explorer. What it shows is in the address: every control changes that, and `show` follows.
const Explorer = (() => {
  const PAGE = 50;
  const $ = (selector) => document.querySelector(selector);
  const form = $("#filters");
  const asked = new Set();
  const FINDINGS = new Map(REPORT.findings.map((each) => [each.finding_id, each]));
  const COUNTERPARTS = {{ glossary.COUNTERPARTS | tojson }};
  const GUESSES = {{ glossary.GUESSES | tojson }};
  const KINDS = new Map(REPORT.kinds);
  let pairs, runs, systems, datasets, choices, found, opened, isStale;

  const state = () => new URLSearchParams(location.hash.slice(1));
  const isLabelled = (s) => pairs.some((p) => p.gold !== null && [p.dataset, null].includes(s.get("dataset") || null));
  const gives = (s, column) => pairs.some((p) => (verdictOf(p, s.get("system"))?.[column] ?? null) !== null);
  // Those of the numbers that a list can show or be sorted by which these pairs have.
  const measures = (s) => [...["score", "confidence"].filter((column) => gives(s, column)), ...(isLabelled(s) ? ["wrong"] : [])];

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

  // An option's value is JSON, to tell no filter (null) from the pairs that have no task ("").
  function fillForm(s, known) {
    const orders = ORDERS.filter((o) => known.includes(o.by)).map((o) => [o.name, o.title]);
    const isJudged = known.includes("wrong");
    const outcomes = [...OUTCOMES].filter(([name, { isPaired }]) => (name === "failed" ? PARENTS.size : isJudged && (!isPaired || rivalOf(s))));
    const varying = {
      sort: ["As in the source", orders],
      outcome: ["All", outcomes.map(([name, { title }]) => [name, title])],
      against: ["None", isJudged && s.get("system") ? systems.filter((each) => each !== s.get("system")).map((each) => [each, each]) : []],
      gold: ["All", isJudged ? choices.gold[1] : []],
    };
    for (const [name, [none, usual]] of Object.entries({ ...choices, ...varying })) {
      const value = name === "task" ? s.get(name) : name === "sort" ? orderOf(s, known)?.name ?? null : s.get(name) || null;
      const options = [[null, none], ...usual];
      if (!options.some(([each]) => each === value)) options.push([value, value || "No application"]);
      const select = form.elements[name];
      select.replaceChildren(...options.map(([each, title]) => el("option", { value: JSON.stringify(each) }, title)));
      select.value = JSON.stringify(value);
      select.classList.toggle("set", value !== null);
      select.parentNode.hidden = options.length === 1;
    }
    if (form.elements.q.value !== (s.get("q") ?? "")) form.elements.q.value = s.get("q") ?? "";
  }

  function highlighted(text, terms) {
    const [lowered, isHit] = [lower(text), []];
    for (const term of terms.map(lower)) {
      for (let at = lowered.indexOf(term); at >= 0; at = lowered.indexOf(term, at + 1)) {
        for (let i = at; i < at + term.length; i++) isHit[i] = true;
      }
    }
    const parts = [];
    for (let start = 0, end = 1; start < text.length; end++) {
      if (end < text.length && isHit[end] === isHit[start]) continue;
      parts.push(isHit[start] ? el("mark", {}, text.slice(start, end)) : text.slice(start, end));
      start = end;
    }
    return parts;
  }

  function tally(pair) {
    const n = pair.verdicts.length;
    const yes = pair.verdicts.filter((v) => v.label === "entailment").length;
    return n > 0 && [
      pair.gold === null ? `${yes} of ${n} entail` : `${pair.wrong} of ${n} wrong`,
      pair.gold !== null && el("div", { class: "marks", "aria-hidden": true }, systems.map((system) => {
        const v = verdictOf(pair, system);
        return v && el("span", { class: v.correct ? "right" : "wrong", title: `${system}: ${decisionOf(v)}` }, v.correct ? "✓" : "✗");
      })),
    ];
  }

  // What a finding says of this pair, beyond that it is one of its own.
  function counterpart(found) {
    if (!found || (found.other_text === null && (found.label === null || FINDINGS.get(found.finding_id).system))) return null;
    const { kind, system } = FINDINGS.get(found.finding_id);
    const hasOther = found.other_text !== null;
    const words = [
      hasOther && (COUNTERPARTS[kind] ?? "Its counterpart") + (found.other_pair_id === null ? "" : `: pair ${found.other_pair_id} of ${found.other_dataset}`),
      found.other_gold && `labelled ${spoken(found.other_gold)}`,
      system ? `${system} ${found.label ? `says ${spoken(found.label)}` : "gives no answer"}` : found.label && `${GUESSES[kind] ?? "judged"} ${spoken(found.label)}`,
    ];
    return el("div", { class: "counterpart" }, el("small", {}, capitalised(words.filter(Boolean).join(" · "))),
      hasOther && ["text", "hypothesis"].map((side) => el("p", { class: side, dir: directionOf(found[`other_${side}`]) }, found[`other_${side}`])));
  }

  function row(pair, s, numbers) {
    const verdicts = [s.get("system"), rivalOf(s)].map((system) => verdictOf(pair, system));
    const [v] = verdicts;
    const side = (name) => el("p", { class: name, dir: directionOf(pair[name]) }, highlighted(pair[name], termsOf(s.get("q"))));
    return el("tr", { "data-pair": pair.pair },
      el("th", { scope: "row" }, el("a", { href: addressOf(pair) }, pair.pair_id),
        el("small", { title: TASK_NAMES.get(pair.task) }, tagOf(pair, "rewrite") ? `${tagOf(pair, "rewrite")} rewrite of pair ${tagOf(pair, "parent")}`
          : [datasets.length > 1 && pair.dataset, pair.task].filter(Boolean).join(" · "))),
      el("td", { class: "sides" }, side("text"), side("hypothesis"), counterpart(foundIn(pair, s.get("finding"))), Marks.summary(pair)),
      el("td", { "data-title": "Gold" }, spoken(pair.gold), el("div", {}, sourceLabel(pair))),
      verdicts.map((v) => v && el("td", { "data-title": rivalOf(s) ? v.system : "Decision" }, decisionOf(v), signsOf(runs.find((run) => run.system === v.system && run.dataset === pair.dataset)),
        el("div", {}, outcomeOf(v), v.in_training && el("small", { title: "Trained on this pair" }, " trained"), v.truncated && el("small", {}, " truncated")))),
      numbers.map((name) => el("td", { class: "number", "data-title": capitalised(name), title: v[name] }, figure(v[name]))),
      el("td", { "data-title": "Systems" }, tally(pair)));
  }

  const step = (title, href, rel) =>
    href ? el("a", { href, rel }, title) : el("span", { class: "quiet" }, title);

  const linkTo = (filters, title) => el("a", { href: "#" + new URLSearchParams(filters) }, title);

  // What the form does not show of the pairs that are asked for.
  function about(s) {
    const dataset = s.get("dataset");
    const isCoarse = found.some((p) => p.verdicts.some((v) => v.correct !== v.agrees && [null, v.system].includes(s.get("system"))));
    const finding = FINDINGS.get(s.get("finding"));
    return [
      finding && [el("b", {}, finding.finding), " ", finding.advice.split("`").map((part, i) => (i % 2 ? el("code", {}, part) : part))],
      PARENTS.has(dataset) && [`These are test cases: pairs of ${PARENTS.get(dataset)} that were rewritten so that their label is known. `,
        "A system fails one if it was right on the original and is wrong on the rewrite."],
      KINDS.has(s.get("rewrite")) && [el("b", {}, s.get("rewrite")), `: ${KINDS.get(s.get("rewrite"))}`],
      s.get("parent") && ["Only the rewrites of ", linkTo({ dataset: PARENTS.get(dataset) ?? "", pair: s.get("parent") }, `pair ${s.get("parent")}`), "."],
      s.get("field") && ["Only the pairs whose ", el("b", {}, s.get("field")), " is ", el("b", {}, s.get("value") || "empty"), "."],
      rivalOf(s) && `Only the labelled pairs that both ${s.get("system")} and ${rivalOf(s)} decide.`,
      isCoarse && "Where the gold labels or a compared system tell only two classes apart, right and wrong are counted on two: entailment against the rest.",
    ].filter(Boolean).map((words) => el("p", {}, words));
  }

  // The findings that name a pair; and from a rewrite to the pair that it was made from, and back.
  function relatives(pair, s) {
    const system = s.get("system") ? { system: s.get("system") } : {};
    const [kind, id] = [tagOf(pair, "rewrite"), tagOf(pair, "parent")];
    const parent = kind && pairs.find((p) => p.dataset === PARENTS.get(pair.dataset) && p.pair_id === id);
    const own = pairs.filter((p) => PARENTS.get(p.dataset) === pair.dataset && tagOf(p, "parent") === pair.pair_id);
    return [
      pair.findings.map((found) => [el("dt", {}, "Finding"), el("dd", {},
        linkTo({ finding: found.finding_id }, FINDINGS.get(found.finding_id).finding), counterpart(found))]),
      kind && [el("dt", {}, "Rewrite of"), el("dd", { class: "parent" },
        linkTo({ dataset: PARENTS.get(pair.dataset), ...system, pair: id }, `Pair ${id} of ${PARENTS.get(pair.dataset)}`),
        ", by ", el("b", {}, kind), `. ${KINDS.get(kind) ?? ""}`,
        parent && [parent.text, parent.hypothesis].map((side) => el("p", { class: "quiet", dir: directionOf(side) }, side)))],
      own.length > 0 && [el("dt", {}, "Rewrites"), el("dd", { class: "rewrites" },
        linkTo({ dataset: own[0].dataset, parent: pair.pair_id }, `${count(own.length)} ${own.length === 1 ? "test was" : "tests were"} made from this pair`))],
    ];
  }

  function showList(s, known) {
    const last = Math.max(1, Math.ceil(found.length / PAGE));
    const page = Math.min(last, Math.max(1, parseInt(s.get("page")) || 1));
    const byAny = !s.get("system") && (s.get("outcome") || s.get("label")) && systems.length > 1;
    const numbers = known.filter((name) => name !== "wrong");
    const whole = REPORT.listed < REPORT.total && parseInt(s.get("of"));
    fillForm(s, known);
    $("#about").replaceChildren(...about(s));
    $("#remarks").replaceChildren(notice(runs.filter((run) => run.dataset === (s.get("dataset") || run.dataset))) || "");
    $("#count").replaceChildren(el("b", {}, count(found.length)),
      whole > found.length ? ` of the ${count(whole)} pairs asked for are listed. The SQL below gives them all`
        : ` of ${count(pairs.length)} ${REPORT.listed < REPORT.total ? "listed " : ""}pairs`,
      byAny ? ", for at least one system" : "", found.length || whole ? "" : ". Loosen a filter to see some.");
    $("#clear").hidden = !FILTERS.some((name) => s.has(name));
    const titles = ["Pair", "Text and hypothesis", "Gold", ...(rivalOf(s) ? [s.get("system"), rivalOf(s)] : s.get("system") ? ["Decision"] : []), ...numbers.map(capitalised), "Systems"];
    $("#pairs").hidden = !found.length;
    $("#pairs thead").replaceChildren(el("tr", {}, titles.map((title) => el("th", { scope: "col" }, title))));
    $("#pairs tbody").replaceChildren(...found.slice((page - 1) * PAGE, page * PAGE).map((p) => row(p, s, numbers)));
    const isPaging = $("#pager").contains(document.activeElement);
    $("#pager").hidden = last === 1;
    $("#pager").replaceChildren(step("← Previous", page > 1 && address({ page: page - 1 }), "prev"),
      el("span", {}, `Page ${page} of ${last}`), step("Next →", page < last && address({ page: page + 1 }), "next"));
    $("#query pre").textContent = sqlOf(s, known, { systems, datasets, marked: pairs.filter(Marks.has), hasUndecided: REPORT.audited.length > 0 });
    Marks.showBar($("#marked"), pairs, show);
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
    if (!pair.tokens && isStale) return say("Reload the page to see this pair.");
    if (!pair.tokens) {
      const piece = Math.floor(pair.pair / REPORT.piece);
      say("Loading the evidence…");
      if (asked.has(piece)) return;
      asked.add(piece);
      const script = el("script", { src: `pairs-${piece}.js?${REPORT.build}` });
      script.onerror = () => {
        asked.delete(piece);
        say(`The file pairs-${piece}.js is missing. If the report was written again, reload the page. Otherwise keep its files together in their folder.`);
      };
      return document.head.append(script);
    }
    const own = runs.filter((run) => run.dataset === pair.dataset);
    showOnePair($("#pair"), pair, own, s.get("why") || s.get("system"), (why) => {
      history.replaceState(null, "", address({ why }));
      show();
    }, { marking: Marks.form(pair), related: relatives(pair, s) });
    if (opened !== pair) {
      $("#pair").focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    opened = pair;
  }

  function show() {
    const s = state();
    const known = measures(s);
    recount(pairs, s);
    // While a pair is open, taking its mark off must not take it out of the list of marked pairs.
    found = filtered(pairs, s, known, (pair) => Marks.has(pair) || (s.has("pair") && pair === opened));
    $("#list").hidden = s.has("pair");
    $("#one").hidden = !s.has("pair");
    $("h1").hidden = s.has("pair");
    (s.has("pair") ? showPair : showList)(s, known);
  }

  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const links = [...document.querySelectorAll("#pairs tbody a")];
    if (event.target.matches("input, select, textarea")) {
      if (event.key === "Escape" && state().has("pair")) $("#pair").focus();
      if (event.key !== "Enter" || !event.target.matches("input")) return;
      links[0]?.focus();
    } else if (state().has("pair") && event.key === "m") {
      $(".marking textarea")?.focus();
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

  function isOurs(build) {
    if (build === REPORT.build) return true;
    $("#stale").hidden = !(isStale = true);
    $("#stale button").onclick = () => location.reload();
    return false;
  }

  function start(packed, build) {
    if (!isOurs(build)) return;
    const { pairs: listed, runs: described, ...others } = unpack(packed);
    [pairs, runs] = [listed, described];
    for (const pair of pairs) Object.assign(pair, { verdicts: [], slices: [], tags: [], findings: [] });
    attach(pairs, others);
    for (const pair of pairs) {
      pair.annotation = pair.annotations?.[0];
      pair.lowered = [lower(pair.text), lower(pair.hypothesis)];
    }
    Marks.settle(pairs);
    const annotated = pairs.filter((pair) => pair.annotation).length;
    $("#annotated").hidden = !annotated;
    $("#annotated").append(el("a", { href: "#annotated=1" }, `${count(annotated)} ${annotated === 1 ? "pair has" : "pairs have"} a stored correction or note`), ".");
    systems = distinct(runs.map((run) => run.system));
    datasets = distinct([...runs.map((run) => run.dataset), ...REPORT.audited]);
    const titled = (values, title = (each) => each) => values.map((each) => [each, title(each)]);
    const labels = (values) => {
      const isMixed = values.includes("not_entailment") && (values.includes("neutral") || values.includes("contradiction"));
      const named = titled(distinct(["entailment", "not_entailment", ...values]), spoken);
      return isMixed ? [...named, ["only_not_entailment", "not entailment, of no stated kind"]] : named;
    };
    const tagged = (name, any, title) => {
      const values = distinct(others.tags.filter((tag) => tag.name === name).map((tag) => tag.value)).sort();
      return ["All pairs", values.length ? [["any", any], ...titled(values, title)] : []];
    };
    choices = {
      finding: ["All pairs", REPORT.findings.map((each, i) => [each.finding_id, `${i + 1}. ${each.kind}${each.system ? `, in ${each.system}` : ""}`])],
      rewrite: tagged("rewrite", "Any rewrite"),
      overruled: tagged("overruled", "For any reason", spoken),
      examined: tagged("examined", "Any that it examined", (found) => (found === "flipped" ? "An edit changed the verdict" : "No edit changed it")),
      dataset: ["All", titled(datasets, (name) => (PARENTS.has(name) ? `Rewrites of ${PARENTS.get(name)}` : name))],
      system: ["Any", titled(systems)],
      task: ["All", titled(distinct(pairs.map((p) => p.task ?? "")).sort(), (task) => taskName(task) || "No application")],
      gold: ["All", labels(pairs.map((p) => p.gold ?? "unlabelled"))],
      label: ["All", labels(others.verdicts.map((v) => v.label ?? "no_answer"))],
      slice: ["All", titled(distinct(others.slices.map((each) => each.slice)).sort())],
    };
    form.onsubmit = (event) => event.preventDefault();
    form.oninput = ({ target }) => {
      const isSearch = target.name === "q";
      const next = address({ [target.name]: isSearch ? target.value || null : JSON.parse(target.value), page: null, of: null });
      history[isSearch ? "replaceState" : "pushState"](null, "", next);
      show();
    };
    $("#pairs tbody").onclick = ({ target }) => {
      if (!target.closest("a") && getSelection().isCollapsed) target.closest("tr").querySelector("a").click();
    };
    $("nav.site a[href='pairs.html']")?.setAttribute("aria-current", "page");
    $("#keys").hidden = false;
    addEventListener("hashchange", show);
    addEventListener("storage", show);
    addEventListener("keydown", onKey);
    show();
  }

  function receive(piece, packed, build) {
    if (!isOurs(build)) return show();
    for (const pair of pairs.slice(piece * REPORT.piece, (piece + 1) * REPORT.piece)) pair.tokens = [];
    attach(pairs, unpack(packed));
    show();
  }

  return { start, receive };
})();
