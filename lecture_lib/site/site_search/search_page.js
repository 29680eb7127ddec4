// The search page. Sections that teach a glossary term come first, and Pagefind's matches follow.
(async () => {
  const [list, status, more, glossary] = ["results", "status", "more", "terms"]
    .map((name) => document.getElementById(`search-${name}`));
  const typed = (new URLSearchParams(location.search).get("q") ?? "").trim().slice(0, 200);
  const box = document.querySelector(".bd-search-container input");
  box.value = typed;
  if (!typed) return box.focus();

  // The book writes λ and "regularize", but "centred" and "neighbour".
  const spelt = (text) => text.normalize("NFC").toLowerCase()
    .replace(/^(see |section |sec\. )+(?=\d)/, "")
    .replace(/\blambdas?\b/g, "λ")
    .replace(/\btheta\b/g, "θ")
    .replace(/\br(\^?2|[ -]?squared)\b/g, "r²")
    .replace(/\bsklearn\b/g, "scikit-learn")
    .replace(/(?<=\w{3}[dlmrt])is(?=e|ing|ation)/g, "iz")
    .replace(/\bcenter(ed|ing)?\b/g, (_, ending) => `centr${ending ?? "e"}`);
  const stems = (text) => spelt(text).split(/[\s\-–?,]+/).filter(Boolean)
    .map((word) => word.replace(/(?<=.{4})(ations?|ting|ing|ence|ed|es|e|s)$/, ""));
  const asked = stems(typed.replace(/^(what (is|are)|define) (an? |the )?/i, ""));

  /** How far a name is from the query: 0 if they are the same, Infinity if it lacks a word. */
  function distance(name) {
    const words = stems(name);
    if (spelt(name) === spelt(typed)) return 0;
    if (!asked.length || !asked.every((word) => words.includes(word))) return Infinity;
    return 0.5 + words.length - asked.length + (words[0] === asked[0] ? 0 : 0.5);
  }

  const shown = new Set();
  function show({ link, title, page, text, excerpt }) {
    if (shown.has(link)) return;
    shown.add(link);
    const item = list.appendChild(document.createElement("li"));
    const [a, place, snippet] = ["a", "small", "p"].map((tag) => item.appendChild(document.createElement(tag)));
    Object.assign(a, { href: link, textContent: title });
    place.textContent = page === title ? "" : page;
    // Pagefind escapes the book's text, and adds only <mark>.
    Object.assign(snippet, excerpt ? { innerHTML: `… ${excerpt} …` } : { textContent: text });
  }

  JSON.parse(glossary.textContent)
    .map((term) => ({ ...term, distance: Math.min(...term.names.map(distance)) }))
    .filter((term) => term.distance < Infinity)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, 3)
    .forEach(show);

  try {
    const pagefind = await import(new URL(`${list.dataset.index}/pagefind.js`, location.href));
    await pagefind.options({ excerptLength: 28 });
    const { results } = await pagefind.search(spelt(typed));
    more.onclick = async () => {
      const found = await Promise.all(results.splice(0, 10).map((result) => result.data()));
      for (const { meta, excerpt } of found) show({ ...meta, excerpt });
      more.hidden = !results.length;
    };
    await more.onclick();
    status.textContent = shown.size ? `Sections about “${typed}”:` : `Nothing was found for “${typed}”. Try fewer words.`;
  } catch {
    status.textContent = "Only the glossary was searched. The full search needs the site on a web server, such as lecture serve.";
  }
})();
