// Puts exact matches ahead of the search's own hits: a public name, or "gradient of" something.
// The build writes the table EXACT in front of this file.
(() => {
  const root = new URL("..", document.currentScript.src);
  const ASKS_WHY = /\b(gradients?|derivatives?|derivation|backward( pass)?|backprop\w*|vjp|rule)\b/g;
  const wordsOf = (text) => text.toLowerCase().match(/[a-z0-9]+/g) ?? [];

  function named(query) {
    const name = query
      .replace(/\(.*/, "")
      .replace(/^(micrograd_pure|torch|mp)\./, "")
      .replace(/^(nn\.)?functional\./, "F.")
      .replace("lr_scheduler.", "");
    const ending = (end, fold) =>
      EXACT.names.filter(({ names }) => names.some((each) => fold(`.${each}`).endsWith(fold(`.${end}`))));
    const both = (end) => [...ending(end, String), ...ending(end, (text) => text.toLowerCase())];
    const found = both(name);
    return found.length || name.includes(" ") ? found : both(name.split(".").pop()); // as in model.eval
  }

  function derived(query) {
    const subject = query.toLowerCase().replace(ASKS_WHY, " ");
    const words = wordsOf(subject).filter((word) => !["of", "the", "a", "for"].includes(word));
    if (subject === query.toLowerCase() || !words.length) return [];
    const explains = ({ names }) => names.some((name) => wordsOf(name).slice(1).join("") === words.join(""));
    const mentions = ({ title }) => words.every((word) => wordsOf(title).includes(word));
    const shortestFirst = (a, b) => a.title.length - b.title.length;
    return [...EXACT.derivations.filter(explains), ...EXACT.derivations.filter(mentions).sort(shortestFirst)];
  }

  function item({ title, text, url }) {
    const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
    const article = make("article", { className: "md-search-result__article md-typeset" });
    article.dataset.mdScore = Number.MAX_SAFE_INTEGER; // so that Enter opens it
    article.append(make("h1", { textContent: title }), text);
    const link = make("a", { className: "md-search-result__link", href: new URL(url, root), tabIndex: -1 });
    link.append(article);
    const row = make("li", { className: "md-search-result__item" });
    row.append(link);
    return row;
  }

  const input = document.querySelector(".md-search__input");
  const list = Object.assign(document.createElement("ol"), { className: "md-search-result__list exact" });
  document.querySelector(".md-search-result__list").before(list);
  input.form.addEventListener("reset", () => list.replaceChildren());
  input.addEventListener("input", () => {
    const query = input.value.trim();
    list.replaceChildren(...[...new Set([...named(query), ...derived(query)])].slice(0, 4).map(item));
  });
})();
