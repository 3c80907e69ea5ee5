/* global byId, element */
/* exported showGrowth */

/** @param {{svg: string, lines: [string, [number, number][]][], graphs: number, conclusion: string}} growth */
function showGrowth({ svg, lines, graphs, conclusion }) {
  byId("conclusion", HTMLElement).textContent = conclusion;
  byId("chart", HTMLElement).innerHTML = svg;
  byId("method", HTMLElement).textContent =
    `Each point is the mean over ${graphs} random graphs with three arcs out of each vertex. ` +
    "Minimax stops at the first winning move, and the table saves it from solving a position twice, " +
    "which is rare in graphs this small. " +
    "A position is a vertex and a set of the others, which gives the bound. " +
    "The undirected game, on graphs of mean degree three, needs no such search: the count is the steps of a matching algorithm.";
  /** @type {(name: string, numbers: number[], tag: "td" | "th") => Element} */
  const row = (name, numbers, tag) => {
    const cells = numbers.map((number) => element(tag, number.toLocaleString("en", { maximumFractionDigits: 1 })));
    const made = element("tr");
    made.append(element("th", name), ...cells);
    return made;
  };
  byId("numbers", HTMLElement).replaceChildren(
    row("vertices", lines[0][1].map(([size]) => size), "th"),
    ...lines.map(([name, points]) => row(name, points.map(([, count]) => count), "td")),
  );
  byId("growth", HTMLDialogElement).showModal();
}
