/* exported readPosition */

/**
 * Whether the values so far make every clause true, and otherwise the first clause that they make false.
 * @param {Reading} reading
 * @param {number[]} literals
 */
function judgeValues({ clauses }, literals) {
  const made = new Set(literals);
  const falseClause = clauses.findIndex((clause) => clause.every((literal) => made.has(literal ^ 1)));
  if (falseClause >= 0) return { favoured: 1, words: `These values make clause ${falseClause + 1} false.` };
  const areAllTrue = clauses.every((clause) => clause.some((literal) => made.has(literal)));
  return areAllTrue ? { favoured: 0, words: "These values make every clause true." } : undefined;
}

/**
 * The assignment so far, and once the game is over, what its winner says about the formula.
 * @param {Board} board
 * @param {View} view
 * @returns {{values: string, meaning: string}}
 */
function readPosition({ reading, players }, { literals, winner, truth }) {
  if (!reading) return { values: "", meaning: "" };
  const values = literals.length ? `So far: ${literals.map((literal) => reading.values[literal]).join(", ")}` : "";
  if (winner === null) return { values, meaning: "" };

  const judged = judgeValues(reading, literals);
  const isOnLine = judged?.favoured === winner;
  const puzzle = reading.hasOwnGadgets
    ? "The values do not explain this result. Either the gadgets are wrong, or play left their intended line."
    : "Play left the line that stands for the formula, so no values explain this result.";
  const ending = isOnLine ? judged.words : puzzle;
  const due = `${players[truth ? 0 : 1]} should ${truth === (winner === 0) ? "win with best play" : "have won"}`;
  return {
    values: isOnLine || reading.hasOwnGadgets ? values : "",
    meaning: truth === null ? ending : `${ending} The formula is ${truth}, so ${due}.`,
  };
}
