/* global BoardView, byId, embeddedData, offerThemes */

/** Steps through best play, a row of the table at a time. */
function offerReplay() {
  /** @type {{steps: Step[], ends: number[]}} */
  const { steps, ends } = embeddedData();
  const board = new BoardView(byId("stage", HTMLElement));
  const rows = [...byId("replay", HTMLElement).querySelectorAll("tr")].slice(1);
  const [back, forward] = [byId("back", HTMLButtonElement), byId("forward", HTMLButtonElement)];
  let current = -1;

  /** @param {number} row */
  function show(row) {
    current = Math.min(Math.max(row, -1), rows.length - 1);
    const shown = steps.slice(0, ends[current] ?? 0);
    board.paint(shown);
    board.reveal(board.groupOf(shown.at(-1)));
    rows.forEach((each, index) => each.classList.toggle("current", index === current));
    rows[current]?.closest(".scroll")?.scrollTo({ top: rows[current].offsetTop - 100 });
    const values = rows.slice(0, current + 1).map((each) => each.cells[4].textContent);
    byId("told", HTMLElement).textContent = `Assignment so far: ${values.filter(Boolean).join(", ") || "none"}`;
    back.disabled = current < 0;
    forward.disabled = current === rows.length - 1;
  }

  back.addEventListener("click", () => show(current - 1));
  forward.addEventListener("click", () => show(current + 1));
  rows.forEach((row, index) => row.addEventListener("click", () => show(index)));
  addEventListener("keydown", ({ key, altKey }) => {
    if (!altKey && (key === "ArrowLeft" || key === "ArrowRight")) show(current + (key === "ArrowLeft" ? -1 : 1));
  });
  board.load();
  show(-1);
}

/** @param {HTMLElement} figure */
function offerZoom(figure) {
  const view = new BoardView(figure);
  // A tall figure is seen whole, as the page scrolls. A wide one is panned.
  const { width, height } = view.svg.viewBox.baseVal;
  const scale = Math.min(Math.max(figure.clientWidth / width, BoardView.LABELLED[1]), 1);
  figure.style.height = `${Math.min(height * scale + 4, 1600)}px`;
  view.load();
  addEventListener("beforeprint", () => view.fit());
}

offerThemes();
document.querySelectorAll("figure").forEach(offerZoom);
if (document.getElementById("replay")) offerReplay();
