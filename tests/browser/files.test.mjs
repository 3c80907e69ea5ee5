// Files that open with no server running.

import assert from "node:assert/strict";
import { test } from "node:test";

import { choose, history, open, playOut, settled, write } from "./harness.mjs";

const COPY = "forall x exists y: x <-> y";
const OFFLINE = { offline: true };

for (const [target, first, second] of [
  ["hex", "Blue", "Red"],
  ["geography", "the first player", "the second player"],
]) {
  test(`an exported game of ${target} is played from either side`, async (t) => {
    const page = await open(t, write("play", "-e", COPY, "--to", target, "--export", `${target}.html`), OFFLINE);
    const firstWins = new RegExp(`^${first} wins`, "i");
    await page.check("#hints");
    assert.match(await playOut(page, ".win"), firstWins);
    await page.click("#restart");
    await settled(page);
    assert.deepEqual(await history(page), []);
    assert.match(await playOut(page, "button:is(.loss, :not(:has(~ .loss)))"), new RegExp(`^${second} wins`, "i"));
    await choose(page, "#side", second);
    assert.match(await playOut(page, "button:last-child"), firstWins);
  });
}

test("a lesson steps through best play beside its assignment", async (t) => {
  const page = await open(t, write("explain", "-e", COPY, "-o", "lesson.html"), OFFLINE);
  assert.match(await page.textContent("body"), /PSPACE-complete/);
  while (await page.isEnabled("#forward")) await page.click("#forward");
  assert.equal(await page.textContent("#told"), "Assignment so far: x = true, y = true");
  assert.equal(await page.locator("#stage .vertex.second").count(), 10);
});

test("no two labels overlap, with 6 variables and 8 clauses in a real font", async (t) => {
  const formula = `exists alpha forall b exists W_max forall d exists e forall f:
    (alpha | b | !W_max) & (!alpha | d | f) & (b | !e | f) & (W_max | !d) & (!b | !f | e | alpha) & (e) & (!W_max | d | !f) & (b | d | f)`;
  const layouts = ["hex", "directed-edge-hex", "geography", "undirected-edge-geography", "planar-geography"].map((to) => ["--to", to]);
  for (const flags of [...layouts, ["--style", "sipser"]]) {
    const page = await open(t, write("draw", "-e", formula, ...flags, "-o", "game.svg"));
    const boxes = await page.$$eval("text", (texts) => texts.map((text) => text.getBoundingClientRect().toJSON()));
    const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assert.ok(boxes.length > 30);
    assert.deepEqual(boxes.filter((a) => boxes.some((b) => meet(a, b))), [], flags.join(" "));
  }
});
