// What a projector shows of the current slide, with all of its steps. checking.py runs this.
() => {
  const slide = Reveal.getCurrentSlide();
  const frame = slide.querySelector(".frame");
  const drawn = (selector) => [...frame.querySelectorAll(selector)].filter((e) => e.getBoundingClientRect().width);

  function spills(element) {
    const [inner, outer] = [element, element.closest(".column")].map((e) => e.getBoundingClientRect());
    const beyond = Math.max(outer.top - inner.top, inner.bottom - outer.bottom, inner.right - outer.right);
    const block = element.closest(".item:not(.picture)");
    return beyond > 12 || element.scrollWidth > element.clientWidth + 12 || block?.scrollWidth > block?.clientWidth + 12;
  }

  function textSize(text) {
    const { a, b } = text.closest("text").getScreenCTM();
    return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
  }

  const words = frame.cloneNode(true);
  words.querySelectorAll(".math, pre, code, svg, .explorer, .keys, .options b").forEach((e) => e.remove());
  words.querySelectorAll("p, li, td, th").forEach((e) => e.append(" "));
  const sizes = drawn("svg text, svg tspan").map(textSize);
  return {
    id: slide.id,
    words: (words.textContent.match(/\p{L}[\p{L}'’-]*/gu) ?? []).length,
    overflows: drawn(".item, .column :is(pre, table, .explorer-controls, .explorer-readout)").some(spills),
    smallest: sizes.length ? Math.min(...sizes) : null,
    broken: Boolean(frame.querySelector("mjx-merror, mjx-mtext[style*=red]")) || words.textContent.includes("$$"),
    noted: slide.querySelector("aside").textContent.trim() !== "",
  };
}
