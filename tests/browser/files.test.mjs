// Files that open with no server running.

import assert from "node:assert/strict";
import { test } from "node:test";

import { back, choose, chosen, click, history, open, playOut, settled, write } from "./harness.mjs";

const COPY = "forall x exists y: x <-> y";

for (const [target, first, second] of [
  ["hex", "Blue", "Red"],
  ["geography", "the first player", "the second player"],
]) {
  test(`an exported game of ${target} is played from either side`, async (t) => {
    const page = await open(t, write("play", "-e", COPY, "--to", target, "--export", `${target}.html`));
    const firstWins = new RegExp(`^${first} wins`, "i");
    await settled(page);
    assert.equal(await page.textContent("#written"), COPY);
    await page.check("#hints");
    assert.match(await playOut(page, ".win"), firstWins);
    assert.match(await page.textContent("#values"), /^So far: x = (\w+), y = \1$/);
    assert.match(await page.textContent("#meaning"), /every clause true\. The formula is true/);
    await page.click("#restart");
    await settled(page);
    assert.deepEqual(await history(page), []);
    assert.match(await playOut(page, "button:is(.loss, :not(:has(~ .loss)))"), new RegExp(`^${second} wins`, "i"));
    await choose(page, "#side", second);
    assert.match(await playOut(page, "button:last-child"), firstWins);
  });
}

test("after Back, a handout names the side that is being played", async (t) => {
  const page = await open(t, write("play", "-e", COPY, "--export", "back.html"));
  await click(page, "#options button");
  const moves = await history(page);
  await choose(page, "#side", "Red");
  // These are the ways in which each browser puts old values back into the controls.
  if (process.env.BROWSER === "firefox") await page.reload();
  else await page.goto("about:blank").then(() => page.goBack());
  await settled(page);
  assert.deepEqual([await chosen(page, "#side"), await page.textContent("#status")], ["Red", "Your move, as Red."]);
  await back(page);
  assert.deepEqual([await chosen(page, "#side"), await history(page)], ["Blue", moves]);
});

test("a lesson's figure can be read, and zoomed", async (t) => {
  const wide = "exists a forall b exists c forall d exists e: (a | b | c) & (!c | d | e)";
  const page = await open(t, write("explain", "-e", wide, "-o", "wide.html"), { viewport: { width: 400, height: 700 } });
  const height = () => page.$eval("figure .label", (label) => label.getBoundingClientRect().height);
  const before = await height();
  await page.click("figure [aria-label='Zoom in']");
  assert.ok(before >= 10 && (await height()) > before, String(before));
});

test("a lesson steps through best play beside its assignment", async (t) => {
  const page = await open(t, write("explain", "-e", COPY, "-o", "lesson.html"));
  assert.match(await page.textContent("body"), /PSPACE-complete/);
  while (await page.isEnabled("#forward")) await page.click("#forward");
  assert.equal(await page.textContent("#told"), "Assignment so far: x = false, y = false");
  assert.equal(await page.locator("#stage .vertex.second").count(), 9);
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
