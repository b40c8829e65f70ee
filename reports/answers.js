// The page of checked answers. What it shows is in the address: every control changes that, and `show` follows.
(() => {
  const PAGE = 20;
  const $ = (selector) => document.querySelector(selector);
  const { answers, by, systems, most_values: mostValues } = JSON.parse($("#listed").textContent);
  const form = $("#filters");
  const count = (n) => n.toLocaleString("en");
  const state = () => new URLSearchParams(location.hash.slice(1));
  let opener = null;

  // Only the answers in view are read whole, so that a large set opens at once.
  document.querySelectorAll("script.details").forEach((script, i) => (answers[i].script = script));
  const detailsOf = (a) => (a.details ??= JSON.parse(a.script.textContent));
  for (const a of answers) a.fields = new Map(Object.entries(a.fields));
  const flagged = (a) => (a.labels.contradicted ?? 0) + (a.labels.not_found ?? 0);
  const isMistaken = (a) => a.gold !== null && a.faithful !== (a.gold === "entailment");
  const VERDICTS = new Map(Object.entries({
    unfaithful: ["Not faithful", (a) => !a.faithful],
    flagged: ["With a flagged claim", flagged],
    contradicted: ["With a contradicted claim", (a) => a.labels.contradicted],
    not_found: ["With a claim not found", (a) => a.labels.not_found],
    unconfirmed: ["With an unconfirmed claim", (a) => a.labels.unconfirmed],
    faithful: ["Faithful", (a) => a.faithful],
    mistaken: ["At odds with the gold label", isMistaken],
  }));

  function address(changes) {
    const next = state();
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) next.delete(name);
      else next.set(name, value);
    }
    return "#" + next;
  }

  function filtered(s) {
    const fields = [...s].filter(([name]) => name.startsWith("field."));
    const words = (s.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
    const textOf = (a) => (a.text ??= [a.answer_id, ...a.fields.values(), detailsOf(a).question, detailsOf(a).answer].join("\n").toLowerCase());
    return answers.filter((a) => [null, a.system].includes(s.get("system"))
      && (VERDICTS.get(s.get("verdict"))?.[1](a) ?? !VERDICTS.has(s.get("verdict")))
      && fields.every(([name, value]) => (a.fields.get(name.slice("field.".length)) ?? "") === value)
      && words.every((word) => textOf(a).includes(word)));
  }

  function summary(a) {
    const labels = Object.keys(CLAIM_LABELS).filter((label) => a.labels[label]);
    const claims = labels.reduce((sum, label) => sum + a.labels[label], 0);
    const verdict = !claims ? "It asserts nothing" : a.faithful ? "Faithful" : flagged(a) ? "Not faithful" : "Not confirmed";
    return el("p", { class: "summary" }, el("b", {}, verdict), el("span", { class: "quiet" }, [
      claims > 0 && `${a.labels.supported ?? 0} of ${claims} claim${claims > 1 ? "s" : ""} supported`,
      ...labels.filter((label) => label !== "supported").map((label) => `${a.labels[label]} ${spoken(label)}`),
      a.labels.passed_over && `${a.labels.passed_over} passed over`,
      claims > 0 && a.score !== null && `score ${figure(a.score)}`,
      `checked by ${a.system}`,
      a.gold !== null && `gold label: ${a.gold === "entailment" ? "" : "not "}supported`,
    ].filter(Boolean).map((each) => ` · ${each}`)));
  }

  // A claim as the answer shows it, without its Markdown.
  function wordsOf(pieces) {
    const blockOf = (piece) => piece.closest("td, th, p, li, pre, h3, h4");
    return pieces.flatMap((piece, i) => [
      i === 0 ? "" : blockOf(piece) !== blockOf(pieces[i - 1]) ? " | " : piece.previousElementSibling?.matches("br") ? " " : "",
      ...piece.cloneNode(true).childNodes]);
  }

  function article(a) {
    const { question, answer, html, claims, titles } = detailsOf(a);
    const body = el("div", { class: "answer", dir: directionOf(answer) });
    body.innerHTML = html; // made by marked_answer.py, which escapes all of the answer
    const findings = claims.map((claim, i) => {
      const finding = Object.assign(findingOn(claim, new Map(titles)), { tabIndex: -1, role: "dialog" });
      finding.firstChild.append(el("button", { type: "button" }, "Close (Esc)"));
      finding.querySelector(".said").replaceChildren(...wordsOf([...body.querySelectorAll(`[data-claim="${i}"]`)]));
      return finding;
    });
    for (const piece of body.querySelectorAll("[data-claim]")) {
      const claim = claims[piece.dataset.claim];
      piece.title = [CLAIM_LABELS[claim.label ?? "no_verdict"], claim.reason].filter(Boolean).join(": ");
      if (piece.role) piece.ariaExpanded = false;
    }
    return el("article", {},
      form && el("h2", {}, el("a", { href: address({ answer: a.answer_id }) }, `Answer ${a.answer_id}`)),
      summary(a),
      a.fields.size > 0 && el("ul", { class: "fields" }, [...a.fields].filter(([, value]) => value !== null).map(([name, value]) =>
        el("li", {}, el("span", { class: "quiet" }, name), " ", el("bdi", {}, value)))),
      question && el("p", { class: "question" }, el("b", {}, "Question"), " ", el("bdi", { dir: directionOf(question) }, question)),
      body, findings,
      el("details", { class: "given" }, el("summary", {}, "The answer as given"), el("pre", { dir: directionOf(answer) }, answer)));
  }

  function closePanel() {
    document.querySelectorAll(".open").forEach((each) => each.classList.remove("open"));
    if (opener) opener.ariaExpanded = false;
    opener?.focus({ preventScroll: true });
    opener = null;
  }

  function openPanel(piece) {
    closePanel();
    const own = piece.closest("article");
    const pieces = own.querySelectorAll(`[data-claim="${piece.dataset.claim}"]`);
    const finding = own.querySelectorAll(".finding")[piece.dataset.claim];
    for (const each of [...pieces, finding]) each.classList.add("open");
    (opener = pieces[0]).ariaExpanded = true;
    finding.focus({ preventScroll: true });
    if (piece.getBoundingClientRect().bottom > finding.getBoundingClientRect().top) piece.scrollIntoView({ block: "nearest" });
  }

  function show() {
    const s = state();
    const isOne = s.has("answer");
    const found = isOne ? answers.filter((a) => a.answer_id === s.get("answer")) : filtered(s);
    const last = Math.max(1, Math.ceil(found.length / PAGE));
    const page = Math.min(last, Math.max(1, parseInt(s.get("page")) || 1));
    opener = null;
    $("#answers").replaceChildren(...found.slice((page - 1) * PAGE, page * PAGE).map(article));
    $("#overview").hidden = isOne;
    for (const select of form.querySelectorAll("select")) select.value = JSON.stringify(s.get(select.name));
    if (form.elements.q.value !== (s.get("q") ?? "")) form.elements.q.value = s.get("q") ?? "";
    $("#count").textContent = isOne ? (found.length ? "" : `This page has no answer with the id ${s.get("answer")}.`)
      : `${count(found.length)} of ${count(answers.length)} ${systems.length > 1 ? "verdicts on answers" : "answers"}${found.length ? ", the worst first" : ". Loosen a filter to see some"}.`;
    Object.assign($("#back"), isOne ? { hidden: false, href: address({ answer: null }), textContent: "↑ Back to the list" }
      : { hidden: found.length === answers.length, href: "#", textContent: "Clear the filters" });
    const step = (title, to) => (to >= 1 && to <= last ? el("a", { href: address({ page: to }) }, title) : el("span", { class: "quiet" }, title));
    $("#pager").hidden = last === 1;
    $("#pager").replaceChildren(step("← Previous", page - 1), el("span", {}, `Page ${page} of ${last}`), step("Next →", page + 1));
  }

  // An option's value is JSON, to tell no filter (null) from the answers that lack a field ("").
  function addFilter(name, title, options) {
    form.append(el("label", {}, title, el("select", { name },
      [[null, "All"], ...options].map(([value, shown]) => el("option", { value: JSON.stringify(value) }, shown)))));
  }

  function addFilters() {
    addFilter("verdict", "Verdict", [...VERDICTS].filter(([, [, fits]]) => answers.some(fits)).map(([name, [title]]) => [name, title]));
    if (systems.length > 1) addFilter("system", "Checked by", systems.map((each) => [each, each]));
    const names = new Set([...by, ...answers.flatMap((a) => [...a.fields.keys()])]);
    for (const name of names) {
      const values = [...new Set(answers.map((a) => a.fields.get(name) ?? ""))];
      const isShared = values.length > 1 && values.length <= mostValues && values.length < answers.length / systems.length;
      if (by.includes(name) || (isShared && form.length < 8)) addFilter(`field.${name}`, name, values.sort().map((each) => [each, each || "(none)"]));
    }
    form.hidden = false;
    form.onsubmit = (event) => event.preventDefault();
    form.oninput = ({ target }) => {
      const isSearch = target.name === "q";
      history[isSearch ? "replaceState" : "pushState"](null, "", address({ [target.name]: isSearch ? target.value || null : JSON.parse(target.value), page: null }));
      show();
    };
  }

  addEventListener("click", ({ target }) => {
    const piece = target.closest("[data-claim]");
    if (piece && getSelection().isCollapsed) openPanel(piece);
    else if (target.matches(".finding button")) closePanel();
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") closePanel();
    if (!["Enter", " "].includes(event.key) || !event.target.matches("[data-claim]")) return;
    event.preventDefault();
    openPanel(event.target);
  });
  if (!form) return $("#answers").append(...answers.map(article));
  addEventListener("hashchange", () => {
    show();
    if ($("#count").getBoundingClientRect().top < 0) $("#count").scrollIntoView();
  });
  addFilters();
  show();
})();
