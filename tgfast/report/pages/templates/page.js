// Choosing a step copies its highlights into the figure beside it. A notebook may hold this
// script many times, so it listens once, on the document.
(() => {
  if (window.tgfastListens) return;
  window.tgfastListens = true;

  const within = (event, selector) => event.target.closest?.(`.tgfast ${selector}`);
  const STEP = ".steps > li";

  function light(problem, source) {
    const figure = problem.querySelector("svg");
    for (const layer of ["claim", "support"]) {
      const numbers = source?.dataset[layer].split(" ").filter(Boolean) ?? [];
      const shapes = numbers.map((number) => figure.querySelector(`defs [data-light="${number}"]`));
      figure.querySelector(`g.${layer}`).replaceChildren(...shapes.map((g) => g.cloneNode(true)));
    }
    figure.classList.toggle("lit", Boolean(source));
  }

  function choose(problem, step) {
    problem.querySelector("[aria-current]")?.removeAttribute("aria-current");
    step?.setAttribute("aria-current", "step");
    light(problem, step);
  }

  function follow(id) {
    const step = document.getElementById(id);
    if (!step?.matches(`.tgfast ${STEP}`)) return;
    step.closest("details")?.setAttribute("open", "");
    step.focus();
    choose(step.closest(".beside"), step);
  }

  document.addEventListener("focusin", (event) => {
    const step = within(event, STEP);
    if (step) choose(step.closest(".beside"), step);
    // The browser would centre a tall step, and so put its start under the figure.
    if (step?.matches(":focus-visible") && step.offsetHeight > innerHeight / 3) step.scrollIntoView();
  });

  document.addEventListener("click", (event) => {
    const citation = within(event, `${STEP} a`);
    const step = within(event, STEP);
    if (citation) follow(citation.hash.slice(1));
    else if (step) {
      choose(step.closest(".beside"), step);
      light(step.closest(".beside"), within(event, "[data-claim]"));
    }
  });

  // The pointer previews a step or a line of a chain, and leaving returns to the chosen step.
  // A page that scrolls under a resting pointer previews nothing.
  let previewed = null;
  document.addEventListener("mousemove", (event) => {
    const source = within(event, "[data-claim]") ?? null;
    if (source === previewed) return;
    const left = previewed?.closest(".beside");
    if (left) light(left, left.querySelector("[aria-current]"));
    if (source) light(source.closest(".beside"), source);
    previewed = source;
  });

  document.addEventListener("keydown", (event) => {
    const step = within(event, STEP);
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") return choose(step.closest(".beside"), null);
    const next = { ArrowDown: step.nextElementSibling, ArrowUp: step.previousElementSibling };
    if (next[event.key]) {
      event.preventDefault();
      next[event.key].focus();
    }
  });

  window.addEventListener("hashchange", () => follow(location.hash.slice(1)));
  follow(location.hash.slice(1));
})();
