/* exported BOTH_SIDES, Problem */

/**
 * What a referee tells the page.
 * @typedef {{text: string, class: string}} Chip
 * @typedef {object} Reading A literal is a number, whose lowest bit is its sign.
 * @property {string} written
 * @property {string} claim
 * @property {boolean} hasOwnGadgets
 * @property {string | null} helpers
 * @property {string[]} values
 * @property {number[][]} clauses
 * @typedef {object} Board
 * @property {string} key Equal for two boards on which the same moves make the same game.
 * @property {string} svg
 * @property {string} title
 * @property {string} rules
 * @property {string[]} players
 * @property {Chip[]} variables
 * @property {Chip[]} clauses
 * @property {Reading | null} reading
 * @property {string[]} starts
 * @property {number | null} start
 * @property {string[]} brushes
 * @property {string[]} warnings
 * @typedef {object} View
 * @property {Step[]} steps
 * @property {Step[]} options
 * @property {number[]} forced
 * @property {number} toMove
 * @property {string | null} result
 * @property {number | null} winner
 * @property {number[]} literals
 * @property {boolean | null} truth
 * @property {{name: string, meaning: string, class: string, ids: string[], side: number}[]} highlights
 * @typedef {"win" | "loss" | "draw" | "unknown"} Hint
 * @typedef {{move: number, remark: string, guess: boolean}} Reply
 * @typedef {{text: string, moves: number[], side: number}} Exhibit
 * @typedef {{verdict: string, conclusion: string, account: string, counterexample: Exhibit | null}} Findings
 * @typedef {Record<string, string | number | null>} Source What to play. A field that is null has no control.
 * @typedef {{name: string, games: string[], source: Source}} Preset
 */

/**
 * @typedef {(topic: string, matter: object, signal?: AbortSignal) => Promise<any>} Ask
 * @typedef {object} Referee Knows the rules, which the page does not.
 * @property {Ask} ask
 * @property {boolean} isTable Whether it only looks up one game that was solved beforehand.
 */

/**
 * All that the user has chosen or done. The address holds it, and the page is drawn from it.
 * @typedef {object} State
 * @property {string} preset The one whose controls the form has.
 * @property {Source} source The last source that made a game. The moves belong to it.
 * @property {Source | null} draft What the form holds instead, for as long as that has made no game.
 * @property {number[]} moves
 * @property {{key: string, moves: number[]} | null} shelved The last game that an edit put aside.
 * @property {number} side
 * @property {number} brush
 * @property {boolean} hints
 * @property {string} title
 * @typedef {Pick<State, "title" | "moves" | "side"> & Partial<State>} Handout How a saved page opens.
 */

const BOTH_SIDES = 2;

/** Why a referee refuses a question, and where in which text. Any other error means that it gave no answer. */
class Problem extends Error {
  /** @param {{error: string, line?: number, column?: number, field?: string}} refusal */
  constructor({ error, line, column, field = "text" }) {
    super(error);
    this.line = line;
    this.column = column;
    this.field = field;
  }
}
