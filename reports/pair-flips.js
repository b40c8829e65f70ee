// What `why` found of a pair: the edits that change the verdict, and each word's effect on the score.
function shadedWords(tokens, effects, side, most) {
  const own = new Map(effects.filter((e) => e.side === side).map((e) => [e.token, e]));
  const words = tokens.filter((t) => t.side === side);
  return el("dd", { dir: directionOf(words.map((t) => t.form).join(" ")) }, words.map(({ token, form }) => {
    const found = own.get(token);
    return [found ? el("span", {
      class: `effect ${found.effect > 0 ? "for" : "against"}${found.is_alone ? "" : " shared"}`,
      style: `--share: ${Math.round(((found.is_alone ? 55 : 25) * Math.abs(found.effect)) / most)}%`,
      title: `${figure(found.effect)}${found.is_alone ? "" : ", with its phrase"}`,
    }, form) : form, " "];
  }));
}

function whatIfs(tokens, of) {
  const [flips, effects] = [of("flips"), of("word_effects")];
  const most = Math.max(...effects.map((e) => Math.abs(e.effect)));
  return flips.length + effects.length > 0 && el("div", { class: "reasons what-ifs" },
    flips.length > 0 && el("div", {}, evidenceTable("Edits that change the verdict", "The smallest that were found. The system was asked about each.",
      ["Edit", "In the", "Verdict", "Score falls by"], flips.map((f) => [
        f.replacement === null ? `delete “${f.words}”` : `“${f.words}” → “${f.replacement}”`, f.side, spoken(f.label), f.effect]))),
    effects.length > 0 && el("section", {}, el("h3", {}, "Each word’s effect"),
      el("p", { class: "quiet" }, "Without a ", el("span", { class: "effect for" }, "blue word"), " the score falls, and without an ",
        el("span", { class: "effect against" }, "orange one"), " it rises. A dotted line marks a word that was deleted only with its phrase."),
      el("dl", {}, ["text", "hypothesis"].map((side) => [el("dt", {}, capitalised(side)), shadedWords(tokens, effects, side, most)]))));
}
