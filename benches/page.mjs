// Times gadgetry.html beside the native server: node benches/page.mjs gadgetry.html target/release/gadgetry
//
// Both are the same page in Chromium, timed from a change until it is the person's turn again. The server has one thread.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

import { launch } from "../tests/browser/launch.mjs";

const [file, program] = process.argv.slice(2);
const FORMULAS = 6;
const MOVES = 12;

/** 30 alternating variables, and 75 clauses of three existential literals and a universal one. */
function formula(seed) {
  const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const literal = (number) => `${below(2) ? "!" : ""}x${number}`;
  const clause = () => {
    const existentials = new Set();
    while (existentials.size < 3) existentials.add(2 * below(15) + 1);
    return `(${[2 * below(15), ...existentials].map(literal).join(" | ")})`;
  };
  const prefix = Array.from({ length: 30 }, (_, n) => `${n % 2 ? "exists" : "forall"} x${n}`);
  return `${prefix.join(" ")}: ${Array.from({ length: 75 }, clause).join(" & ")}`;
}

/** Goes to a state, or else makes the first legal move. Gives the seconds until the page is ready, unless the game is over. */
function timed(page, state) {
  return page.evaluate(async (hash) => {
    const [stage, button] = ["#stage", "#options button"].map((it) => document.querySelector(it));
    if (!hash && !button) return [];
    const begun = performance.now();
    const ready = new Promise((done) => {
      new MutationObserver(() => stage.ariaBusy === "false" && done()).observe(stage, { attributeFilter: ["aria-busy"] });
    });
    if (hash) location.hash = hash;
    else button.click();
    await ready;
    return [(performance.now() - begun) / 1000];
  }, state && encodeURIComponent(JSON.stringify(state)));
}

async function measure(browser, url) {
  const page = await browser.newPage();
  await page.goto(url);
  await page.waitForSelector("#stage[aria-busy=false]");
  const times = {};
  const note = (work, seconds) => (times[work] ??= []).push(...seconds);
  for (const game of ["hex", "geography"]) {
    for (let seed = 1; seed <= FORMULAS; seed += 1) {
      const source = { origin: "formula", game, text: formula(1000 * seed) };
      note(`Compile and draw, as ${game}`, await timed(page, { source }));
      for (const side of [1, 0]) {
        await timed(page, { source, side });
        for (let move = 0; move < MOVES; move += 1) note(`Reply, in ${game}`, await timed(page));
      }
    }
  }
  for (const size of [5, 6]) {
    const seconds = await timed(page, { source: { origin: "board", game: "hex", size }, side: 1 });
    const isSolved = (await page.textContent("#remark")).includes("solved");
    note(`Solve the ${size}×${size} board`, isSolved ? seconds : [Infinity]);
  }
  await page.close();
  return times;
}

const server = spawn(program, ["play", "--threads", "1"], { stdio: ["ignore", "pipe", "ignore"] });
const [served] = await once(createInterface(server.stdout), "line");
const browser = await launch();
const [standalone, native] = [await measure(browser, pathToFileURL(file).href), await measure(browser, served)];
await browser.close();
server.kill();

const summary = (all) => [all.toSorted((a, b) => a - b)[all.length >> 1], Math.max(...all)].map((it) => it.toFixed(2)).join(" | ");
console.log("| Seconds | `gadgetry.html`, median | longest | Native, median | longest |\n|---|---|---|---|---|");
for (const work of Object.keys(native)) console.log(`| ${work} | ${summary(standalone[work])} | ${summary(native[work])} |`);
