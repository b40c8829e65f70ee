// Both sentences, wrapped to the page, with their dependency arcs and the lines that align them.
const drawArcs = (() => {
  const [WORD, SMALL, LEVEL, BOX, TAG] = [15, 10.5, 15, 22, 17];
  const FAMILIES = [
    { title: "same word", colour: "--c1", relations: ["exact"] },
    { title: "same meaning", colour: "--c3", relations: ["synonym", "stem", "derivation", "part"] },
    { title: "broader or narrower", colour: "--c4", dash: "8 3", relations: ["hypernym", "hyponym", "entity-type"] },
    { title: "opposed", colour: "--c6", dash: "8 3 2 3", relations: ["antonym", "number"] },
    { title: "same part of speech only", colour: "--muted", dash: "2 4", relations: ["pos"] },
    { title: "loosely alike", colour: "--c2", dash: "4 3", relations: [] },
  ];
  const MARKS = new Map([
    ["down", { sign: "↓", meaning: "only a narrower word is safe here" }],
    ["flat", { sign: "=", meaning: "neither a broader nor a narrower word is safe" }],
  ]);
  const familyOf = (relation) => FAMILIES.find((f) => f.relations.includes(relation)) ?? FAMILIES.at(-1);
  const svg = (tag, attributes, ...children) =>
    filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
  const ruler = document.createElement("canvas").getContext("2d");
  function widthOf(text, size) {
    ruler.font = `${size}px system-ui, sans-serif`;
    return ruler.measureText(text).width;
  }
  const clipped = (text, most) => (text.length > most ? text.slice(0, most - 1) + "…" : text);

  // A triplet names lemmas, not tokens: take the two that are linked, or else the closest.
  function tokensOf(words, head, dependent) {
    const named = (lemma) => {
      const whole = words.filter((w) => w.lemma === lemma || w.form.toLowerCase() === lemma);
      return whole.length || !lemma ? whole : words.filter((w) => w.lemma === lemma.split(/[_ ]/)[0]);
    };
    const gap = ([a, b]) => (b.head === a.token ? 0 : Math.abs(a.token - b.token) || Infinity);
    const both = named(head).flatMap((a) => named(dependent).map((b) => [a, b]));
    return both.sort((p, q) => gap(p) - gap(q))[0] ?? [named(head)[0], named(dependent)[0]];
  }

  // Each is a hypothesis word `to`, and the text word `from` that stands for it, if any does.
  function linksOf(text, hypothesis, of) {
    const numbered = (words, token) => words.find((w) => w.token === token);
    const links = [
      ...of("alignments").map((a) => ({
        to: numbered(hypothesis, a.hypothesis_token), from: numbered(text, a.text_token), relation: a.relation, nodes: a })),
      ...of("word_matches").filter((m) => m.text_word === null || tokensOf(text, m.text_word)[0]).map((m) => ({
        to: numbered(hypothesis, m.position), from: tokensOf(text, m.text_word)[0], relation: m.word === m.text_word ? "exact" : "stem" })),
      ...of("matches").filter((m) => m.match_score > 0).sort((a, b) => b.match_score - a.match_score).flatMap((m) => {
        const [to, from] = [tokensOf(hypothesis, m.head, m.dependent), tokensOf(text, m.text_head, m.text_dependent)];
        const same = [m.head === m.text_head, m.dependent === m.text_dependent];
        const inexact = m.match_score === 1 ? "synonym" : same.includes(true) ? null : "partial";
        return same.map((is, i) => ({ to: to[i], from: from[i], relation: is ? "exact" : inexact })).filter((l) => l.from && l.relation);
      }),
    ];
    return links.filter((l, i) => l.to && links.findIndex((other) => other.to === l.to) === i).sort((a, b) => a.to.token - b.to.token);
  }

  // From the start of a line on. A phrase in a script that runs the other way is turned round.
  function asWritten(words, direction) {
    const placed = [...words];
    const isAgainst = (word) => ![null, direction].includes(directionOf(word.form));
    for (let first = 0; first < words.length; first++) {
      if (!isAgainst(words[first])) continue;
      let last = first;
      for (let i = first; i < words.length && directionOf(words[i].form) !== direction; i++) {
        if (isAgainst(words[i]) || (i === last + 1 && /^\d/.test(words[i].form))) last = i;
      }
      placed.splice(first, last - first + 1, ...words.slice(first, last + 1).reverse());
      first = last;
    }
    return placed;
  }

  function wrapped(words, width) {
    const direction = directionOf(words.map((word) => word.form).join(" ")) ?? "ltr";
    const rows = [];
    let x = 0;
    words.forEach((word, i) => {
      word.mark = word.dep === "punct" ? undefined : MARKS.get(word.polarity);
      word.shown = clipped(word.form, 28);
      word.width = widthOf(word.shown + (word.mark?.sign ?? ""), WORD) + 8;
      const hasArc = word.head !== null && word.dep !== "punct";
      const room = Math.max(word.width, hasArc ? widthOf(word.dep, SMALL) + 10 : 0, word.tag ? widthOf(word.tag, SMALL) + 12 : 0) + 4;
      if (!i || word.sentence !== words[i - 1].sentence || (x + room > width && word.dep !== "punct") || x + room > width + 14) {
        rows.push({ words: [] });
        x = 0;
      }
      Object.assign(word, { room, row: rows.at(-1) });
      word.row.words.push(word);
      word.row.end = x += room;
    });
    for (const row of rows) {
      const spare = Math.max(0, Math.min(20, (width - row.end) / row.words.length));
      let reached = 0;
      asWritten(row.words, direction).forEach((word, i) => {
        reached += word.room + (i && word.dep !== "punct" ? spare : 0);
        word.x = direction === "rtl" ? width + 16 - reached + word.room / 2 : reached - word.room / 2;
      });
      row.words.sort((a, b) => a.x - b.x);
    }
    const byToken = new Map(words.map((w) => [w.token, w]));
    for (const row of rows) stack(row, byToken, width);
    return rows;
  }

  // Short arcs lie under long ones. A head on another row is named, since no arc can reach it.
  function stack(row, byToken, width) {
    row.arcs = row.words.filter((w) => byToken.has(w.head) && w.dep !== "punct").map((word) => {
      const head = byToken.get(word.head);
      if (head.row === row) {
        const start = head.x + Math.sign(word.x - head.x) * 5;
        return { word, start, label: word.dep, middle: (start + word.x) / 2, left: Math.min(start, word.x), right: Math.max(start, word.x) };
      }
      const label = `${word.dep} ← ${clipped(head.form, 14)}`;
      const half = widthOf(label, SMALL) / 2 + 3;
      const middle = Math.max(half, Math.min(width - half, word.x));
      return { word, label, middle, left: middle - half, right: middle + half };
    }).sort((a, b) => a.right - a.left - (b.right - b.left));
    row.arcs.forEach((arc, i) => {
      const under = row.arcs.slice(0, i).filter((other) => other.left < arc.right && arc.left < other.right);
      arc.level = 1 + Math.max(0, ...under.map((other) => other.level));
    });
    row.depth = LEVEL * Math.max(0, ...row.arcs.map((arc) => arc.level)) + 10;
  }

  // `way` is -1 for arcs above the words, 1 for arcs below.
  function drawnArc(arc, y, way) {
    const [foot, x] = [y + way * (BOX / 2 + 1), arc.word.x];
    const top = foot + way * (arc.level * LEVEL + 1);
    const turn = Math.sign(x - arc.start) * 5;
    const d = arc.start === undefined ? `M${x},${top - way * 5}V${foot}`
      : `M${arc.start},${foot}V${top - way * 5}q0,${way * 5} ${turn},${way * 5}H${x - turn}q${turn},0 ${turn},${-way * 5}V${foot}`;
    return [svg("path", { class: "arc", d }), svg("path", { class: "tip", d: `M${x},${foot}l-2.5,${way * 5}h5z` }),
      svg("text", { class: "dep", x: arc.middle, y: top + 3 }, arc.label)];
  }

  function drawnWord(word, way) {
    const { x, row: { y }, links } = word;
    const tagY = y - way * (BOX / 2 + 9);
    const colour = links.length && (links[0].from ? familyOf(links[0].relation).colour : "--bad");
    return word.node = svg("g", { class: links.length && !links[0].from ? "word missing" : "word", style: colour ? `--tint:var(${colour})` : null },
      svg("title", {}, `${word.form}: ${word.lemma}, ${word.dep}` + (word.mark ? `; ${word.polarity}, under ${word.operators}` : "")),
      colour && svg("rect", { x: x - word.width / 2, y: y - BOX / 2, width: word.width, height: BOX, rx: 4 }),
      svg("text", { x, y: y + 5, direction: directionOf(word.form) }, word.shown,
        word.mark && svg("tspan", { class: "polarity" }, word.mark.sign)),
      word.tag && svg("text", { class: "tag", x, y: tagY + 4 }, word.tag));
  }

  // A line crosses other rows between their words, so that it seems to belong to none of them.
  function route({ from, to }, textRows, hypothesisRows) {
    let [x, y] = [from.x, from.row.bottom];
    let d = `M${x},${y}`;
    const bend = (nextX, top, bottom) => {
      d += `C${x},${(y + top) / 2} ${nextX},${(y + top) / 2} ${nextX},${top}V${bottom}`;
      [x, y] = [nextX, bottom];
    };
    const cross = ({ words, top, bottom }, near) => {
      const edge = words.at(-1).x + words.at(-1).width / 2 + 4;
      const gaps = words.slice(1).map((w, i) => (words[i].x + words[i].width / 2 + w.x - w.width / 2) / 2);
      const start = words[0].x - words[0].width / 2 - 4;
      if (near < start) gaps.push(near);
      bend([...gaps, Math.max(edge, near)].sort((a, b) => Math.abs(a - near) - Math.abs(b - near))[0], top, bottom);
    };
    for (const row of textRows) cross(row, from.x);
    for (const row of hypothesisRows) cross(row, to.x);
    bend(to.x, to.row.top, to.row.top);
    return d;
  }

  // A node such as "New York" is aligned by its head; its other words take the same colour.
  function spread(words, head, phrase, link) {
    const others = new Set(phrase?.split(" "));
    others.delete(head.form);
    for (const way of [-1, 1]) {
      for (let i = words.indexOf(head) + way; others.delete(words[i]?.form); i += way) words[i].links.push(link);
    }
  }

  function drawn(tokens, of, isFinal, width) {
    const [text, hypothesis] = ["text", "hypothesis"].map((side) =>
      tokens.filter((t) => t.side === side && t.form.trim()).map((t) => ({ ...t, links: [] })));
    // A system that looks beyond its alignment may yet find support for a word that is left out of it.
    const links = linksOf(text, hypothesis, of).filter((link) => link.from || !link.nodes || isFinal);
    const lines = links.filter((link) => link.from);
    for (const link of links) {
      const number = lines.indexOf(link) + 1;
      link.to.tag = link.from ? `${number} ${link.relation}` : "✗ missing";
      link.to.links.push(link);
      link.from?.links.push(link);
      spread(hypothesis, link.to, link.nodes?.hypothesis_node, link);
      if (link.from) spread(text, link.from, link.nodes?.text_node, link);
      if (link.from) link.from.tag = link.from.tag ? `${link.from.tag}, ${number}` : `${number}`;
    }
    const [above, below] = [wrapped(text, width - 16), wrapped(hypothesis, width - 16)];
    let y = 0;
    const place = (row, before, after) => {
      Object.assign(row, { top: y, y: y + before + BOX / 2, bottom: y + before + BOX + after });
      y = row.bottom + 12;
    };
    const tagRoom = (row) => (row.words.some((w) => w.tag) ? TAG : 0);
    for (const row of above) place(row, row.depth, tagRoom(row));
    y += lines.length ? 52 : 14;
    for (const row of below) place(row, tagRoom(row), row.depth);

    // Lines pass behind the rows between their ends; the one under the pointer comes forward.
    const [behind, before] = [svg("g", {}), svg("g", { class: "lifted" })];
    for (const link of lines) {
      const { colour, dash } = familyOf(link.relation);
      const d = route(link, above.slice(above.indexOf(link.from.row) + 1), below.slice(0, below.indexOf(link.to.row)));
      link.node = svg("path", { class: "link", d, style: `stroke:var(${colour})`, "stroke-dasharray": dash, "data-relation": link.relation });
      behind.append(link.node);
    }
    const rows = [[above, -1], [below, 1]].map(([side, way]) => side.map((row) => [
      svg("rect", { class: "veil", x: 0, y: row.top, width, height: row.bottom - row.top }),
      [...row.arcs].sort((a, b) => b.level - a.level).map((arc) => drawnArc(arc, row.y, way)), row.words.map((word) => drawnWord(word, way))]));
    for (const word of [...text, ...hypothesis]) {
      const own = word.links.filter((link) => link.node).map((link) => link.node);
      word.node.onpointerenter = () => before.append(...own);
      word.node.onpointerleave = () => behind.append(...own);
    }
    const legend = FAMILIES.filter((f) => lines.some((link) => familyOf(link.relation) === f)).map((f) =>
      el("span", {}, svg("svg", { width: 26, height: 8 },
        svg("path", { class: "link", d: "M0,4H26", style: `stroke:var(${f.colour})`, "stroke-dasharray": f.dash })), " ", f.title));
    for (const mark of MARKS.values()) {
      if ([...text, ...hypothesis].some((word) => word.mark === mark)) legend.push(el("span", {}, el("b", { class: "polarity" }, mark.sign), " ", mark.meaning));
    }
    return [
      el("p", { class: "caption" }, "Text"),
      svg("svg", { class: "drawing", viewBox: `0 0 ${width} ${y}`, role: "img",
        "aria-label": "The dependency arcs of the text and the hypothesis. The tables above give the evidence." }, behind, rows, before),
      el("div", { class: "legend" }, el("p", { class: "caption" }, "Hypothesis"), legend),
    ];
  }

  let watcher;
  return (root, tokens, of, isFinal) => {
    let width;
    const draw = () => {
      const room = Math.max(260, root.clientWidth - 24);
      if (room !== width && root.isConnected) root.replaceChildren(...drawn(tokens, of, isFinal, (width = room)));
    };
    draw();
    watcher?.disconnect();
    watcher = new ResizeObserver(() => requestAnimationFrame(draw));
    watcher.observe(root);
  };
})();
