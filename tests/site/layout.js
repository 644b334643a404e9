// What is cut off, too small to read, or left as markup on this page.
async () => {
  document.querySelectorAll("details").forEach((each) => (each.open = true));
  document.querySelectorAll(".steps figure").forEach((each) => (each.hidden = false));
  await document.fonts.ready;
  const faults = [];
  const note = (fault, element) => faults.push(`${fault}: ${element.textContent.trim().slice(0, 70)}`);
  const pokesOut = (inner, outer, sides) => {
    const [a, b] = [inner, outer].map((each) => each.getBoundingClientRect());
    return a.width && sides.some(([low, high]) => a[low] < b[low] - 2 || a[high] > b[high] + 2);
  };
  const [across, down] = [["left", "right"], ["top", "bottom"]];
  const article = document.querySelector("article.md-content__inner");

  for (const each of article.querySelectorAll("svg, math, table, pre")) {
    if (pokesOut(each, each.closest("details") ?? article, [across])) note("cut off", each);
  }
  for (const each of article.querySelectorAll("pre, pre > code, .picture, .formula")) {
    if (each.scrollWidth > each.clientWidth + 2) note("scrolls", each);
  }
  if (document.documentElement.scrollWidth > innerWidth) note("scrolls", article);
  const texts = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement: parent, data } = texts.currentNode;
    if (!data.trim() || parent.closest("style, script, title")) continue;
    const picture = parent.closest("svg");
    const scale = picture ? picture.getBoundingClientRect().width / picture.viewBox.baseVal.width : 1;
    if (parseFloat(getComputedStyle(parent).fontSize) * scale < 10.99) note("under 11 px", parent);
    if (picture && pokesOut(parent, picture, [across, down])) note("outside its picture", parent);
    if (/\$|```|<BLANKLINE>|<!--|\{[#:]/.test(data) && !parent.closest(".input")) note("markup", parent);
  }
  return faults;
}
