// Starts reveal.js once the mathematics is set, since the lines of an equation can be steps.
window.deckReady = new Promise((loaded) => addEventListener("load", loaded)).then(async () => {
  "use strict";
  await MathJax.startup.promise;
  const ROWS = "p, li, tbody tr, pre, div.math:not(:has(mjx-mtable)), mjx-mtr:not(mjx-mtr *)";

  // Gives everything after a @pause, and each row after @steps, the key press that shows it.
  function numberSteps(slide) {
    let step = -1;
    function showAtStep(element, ...classes) {
      if (step < 0) return;
      element.classList.add("fragment", ...classes);
      element.dataset.fragmentIndex = step;
    }
    for (const block of slide.querySelectorAll(".item")) {
      if (block.matches(".pause")) step++;
      showAtStep(block);
      const rows = [...block.querySelectorAll(block.matches(".steps") ? ROWS : ".right")];
      const outer = rows.filter((row) => !rows.some((other) => other !== row && other.contains(row)));
      for (const row of block.matches(".steps") ? outer.slice(1) : outer) {
        step++;
        showAtStep(row, ...(row.matches(".right") ? ["custom"] : []));
      }
    }
  }
  document.querySelectorAll(".slides > section").forEach(numberSteps);

  // A control that was touched gives the keys back at once. One reached by Tab keeps its own keys,
  // but not Page Up and Page Down, which a presenter's remote sends.
  const release = () => document.activeElement.closest(".explorer") && document.activeElement.blur();
  for (const type of ["pointerup", "click"]) {
    addEventListener(type, (event) => event.pointerType && setTimeout(release));
  }
  function routeKey(event) {
    if (!event.target.closest?.(".explorer")) return;
    const turn = { PageDown: Reveal.next, PageUp: Reveal.prev }[event.key];
    if (turn || /^[b.sf]$|Escape/.test(event.key)) release();
    if (turn || event.key === "Escape") {
      event.preventDefault();
      event.stopPropagation();
      turn?.();
    }
  }
  addEventListener("keydown", routeKey, true);

  // A control moved in the presenter's window also moves on the screen, and the other way round.
  const explorers = [...document.querySelectorAll(".explorer")];
  const inputsOf = (explorer) => [...explorer.querySelectorAll("input")];
  const redraw = (input) => input.dispatchEvent(new Event("input", { bubbles: true }));
  const windows = new BroadcastChannel(location.pathname);
  const moves = new MutationObserver(([{ target }]) => {
    const explorer = target.closest(".explorer");
    const states = inputsOf(explorer).map(({ value, checked }) => ({ value, checked }));
    windows.postMessage([explorers.indexOf(explorer), states]);
  });
  windows.onmessage = ({ data: [index, states] }) => {
    redraw(inputsOf(explorers[index]).map((input, k) => Object.assign(input, states[k]))[0]);
    moves.takeRecords(); // So it is not sent back.
  };

  const printing = location.search.includes("print-pdf");
  for (const explorer of explorers) {
    explorer.querySelector("form").dataset.preventSwipe = "";
    if (!printing) moves.observe(explorer.querySelector(".explorer-settings"), { childList: true });
  }
  for (const slider of printing ? document.querySelectorAll("[data-printed]") : []) {
    redraw(Object.assign(slider, { value: slider.dataset.printed }));
  }
  const laidOut = new Promise((done) => Reveal.on(printing ? "pdf-ready" : "ready", done));
  Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    minScale: 0.1,
    maxScale: 10,
    center: false,
    controls: matchMedia("(pointer: coarse)").matches,
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    pdfMaxPagesPerSlide: 1,
    plugins: [RevealNotes],
  });
  await laidOut;
  await document.fonts.ready;
});
