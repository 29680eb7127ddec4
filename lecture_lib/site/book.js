// Lets a keyboard reach whatever scrolls sideways: wide code, tables and formulas.
(() => {
  const scrollers = "article :is(pre, .highlight, .output, .output > div, .math, mjx-container, .pst-scrollable-table-container)";
  const mark = () => {
    for (const box of document.querySelectorAll(scrollers)) {
      if (box.scrollWidth > box.clientWidth && /auto|scroll/.test(getComputedStyle(box).overflowX)) box.tabIndex = 0;
    }
  };
  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    // Unfolding a solution or turning a phone changes the article's size.
    const article = document.querySelector("article");
    if (article) new ResizeObserver(mark).observe(article);
    document.fonts.addEventListener("loadingdone", mark);
  });
})();

// An address inside a folded part opens it, and so does the address of an optional section.
(() => {
  const reveal = () => {
    const target = document.getElementById(location.hash.slice(1));
    if (!target) return;
    for (const fold of document.querySelectorAll("details:not([open])")) {
      if (fold.contains(target) || fold.matches(".optional") && fold.parentNode === target) fold.open = true;
    }
    target.scrollIntoView({ behavior: "instant" });
  };
  addEventListener("hashchange", reveal);
  reveal();
  // Typesetting moves the section down the page. Follow it, unless the reader has moved on.
  let moved = false;
  for (const kind of ["wheel", "pointerdown", "keydown"]) addEventListener(kind, () => moved = true, { passive: true });
  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    if (!moved && performance.getEntriesByType("navigation")[0]?.type === "navigate") reveal();
  });
})();

// On a phone, the drawer of contents would stay over the section that was chosen in it.
document.querySelector(".bd-sidebar-secondary")?.addEventListener("click", (event) => {
  if (event.target.closest("a")) document.getElementById("pst-secondary-sidebar-checkbox").checked = false;
});

// A notebook installs the course's package from this site, whose address only the browser is sure of.
window.withSiteAddress = (notebook) => {
  const site = new URL(document.documentElement.dataset.content_root, location.href);
  return site.protocol === "file:" ? notebook : notebook.replace(/course_site = \\"[^"\\]*\\"/, () => `course_site = \\"${site}\\"`);
};

// Saving it from here also stops a browser from showing the file as JSON.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href$='.ipynb']");
  if (link?.origin !== location.origin || !location.protocol.startsWith("http")) return;
  event.preventDefault();
  const reply = await fetch(link.href).catch(() => null);
  if (!reply?.ok) return location.assign(link.href);
  const file = new Blob([withSiteAddress(await reply.text())], { type: "application/x-ipynb+json" });
  const download = decodeURIComponent(link.pathname.split("/").pop());
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download }).click();
});
