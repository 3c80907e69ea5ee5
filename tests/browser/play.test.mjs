import assert from "node:assert/strict";
import { test } from "node:test";

import { choose, history, open, playOut, serve, settled, status } from "./harness.mjs";

async function start(t, words = [], settings = {}) {
  const server = await serve(t, ...words);
  const page = await open(t, server.url, settings);
  await settled(page);
  return { page, server };
}

test("hints lead Blue through a whole game of Hex, and the computer wins it from that side", async (t) => {
  const { page } = await start(t);
  await page.check("#hints");
  assert.match(await playOut(page, ".win"), /^Blue wins/);
  await choose(page, "#side", "Red");
  assert.match(await playOut(page), /^Blue wins/);
});

test("a whole game of geography is played by clicks on the board", async (t) => {
  const { page } = await start(t, ["-e", "exists x forall y: x <-> y", "--to", "geography"]);
  while ((await status(page)).startsWith("Your move")) {
    await page.locator("#stage .vertex.legal").first().click();
    await settled(page);
  }
  assert.match(await status(page), /^The second player wins/);
  assert.match(await page.textContent("#values"), /x = (true, y = false|false, y = true)/);
});

test("every preset plays to its end in each of its games", async (t) => {
  const { page } = await start(t, ["--timeout", "0.2"]);
  const played = new Set();
  for (const preset of (await page.locator("#preset option").allTextContents()).slice(1)) {
    await choose(page, "#preset", preset);
    for (const game of await page.locator("[name=game] option").allTextContents()) {
      if (played.has(game) && /^(Formula|Tangled)/.test(preset)) continue;
      played.add(game);
      await choose(page, "[name=game]", game);
      assert.match(await playOut(page), /wins|draw|too close/, `${preset}, ${game}`);
    }
  }
  assert.equal(played.size, 14 + 10);
});

test("an edited formula changes the game, and an error is shown in place", async (t) => {
  const { page } = await start(t);
  await page.fill("textarea", "exists a forall b:\n a & & b");
  assert.match(await page.textContent("#problem .error"), /^Line 2: /);
  assert.equal(await page.textContent("#problem mark"), "&");
  await page.fill("textarea", "exists a forall b exists c: (a | b) & c");
  await settled(page);
  assert.deepEqual(await page.locator("#stage .frame").allTextContents(), ["∃a", "∀b", "∃c", "C1", "C2"]);
  assert.equal(await page.textContent("#problem"), "");
});

test("a part of the formula lights its gadget, and the reverse", async (t) => {
  const { page } = await start(t);
  await page.hover(".chip.of-x1");
  assert.deepEqual(await page.locator(".frame.lit").allTextContents(), ["∃y"]);
  await page.locator(".vertex.of-c0").first().hover();
  assert.deepEqual(await page.locator(".chip.lit").allTextContents(), ["(x ∨ ¬y)"]);
});

test("keys play, undo, zoom and pan, and a link restores the position", async (t) => {
  const { page } = await start(t);
  await page.focus("#stage");
  for (const key of ["ArrowRight", "Enter", "ArrowLeft", "Enter"]) {
    await page.keyboard.press(key);
    await settled(page);
  }
  const moves = await history(page);
  assert.equal(moves.length, 4);
  const other = await open(t, page.url());
  await settled(other);
  assert.deepEqual(await history(other), moves);
  await page.keyboard.press("u");
  await settled(page);
  assert.deepEqual(await history(page), moves.slice(0, 2));
  const views = new Set();
  for (const key of ["0", "+", "Shift+ArrowRight"]) {
    await page.keyboard.press(key);
    views.add(await page.getAttribute("#stage svg", "viewBox"));
  }
  assert.equal(views.size, 3);
});

test("the player picks the start, and sees the matching that the computer follows", async (t) => {
  const { page } = await start(t);
  await choose(page, "#preset", "Undirected: a path of 7");
  await page.click("#pick");
  await page.click(".vertex[data-id=v2]");
  await page.waitForSelector(".token[data-id=v2]");
  assert.equal(await page.locator("#stage .edge.set-a").count(), 3);
  assert.match(await playOut(page), /^The second player wins/);
});

test("a large game is answered by the formula's strategy, and a guess is called one", async (t) => {
  const numbers = [...Array(30).keys()];
  const formula = `${numbers.map((n) => `forall x${n} exists y${n}`).join(" ")}: ${numbers.map((n) => `(x${n} <-> y${n})`).join(" & ")}`;
  const { page } = await start(t, ["-e", formula, "--timeout", "2"]);
  await choose(page, "#side", "Red");
  assert.match(await page.textContent("#remark"), /follows the formula’s strategy/);
  await choose(page, "#preset", "Hex board");
  await page.fill("[name=size]", "9");
  await settled(page);
  assert.match(await page.textContent("#remark.guess"), /only guessing/);
});

test("pasted words stay text", async (t) => {
  const { page } = await start(t);
  const words = ["a<img/src=x/onerror=alert(1)>b", "b&lt\"'\\c", "c</script>я", "я東京a"];
  await choose(page, "#preset", "Word list: cities, or yours");
  await page.fill("textarea", words.join("\n"));
  await settled(page);
  assert.deepEqual(await page.locator("#stage .vertex .label").allTextContents(), words);
  assert.match(await playOut(page), /^The first player wins/);
});

test("the growth chart has its four lines from 4 to 15 vertices", async (t) => {
  const { page } = await start(t);
  await page.click("#show-growth");
  await page.waitForSelector("#chart svg");
  const [sizes, bound, without, withTable] = await page.$$eval("#numbers tr", (rows) =>
    rows.map((row) => Number(row.lastElementChild.textContent.replace(",", ""))),
  );
  assert.deepEqual([sizes, bound, await page.locator("#numbers tr").count()], [15, 15 * 2 ** 14, 5]);
  assert.ok(withTable < without && without < bound);
});

test("Tangled is drawn when the hints are followed, and lost after a bad first move", async (t) => {
  const { page } = await start(t);
  await choose(page, "#preset", "Tangled: claim a vertex");
  await choose(page, "[name=game]", "p3");
  await page.check("#hints");
  assert.match(await playOut(page, ".draw"), /^A draw/);
  await page.click("#restart");
  await settled(page);
  await page.selectOption("#brush", "purple");
  await page.click(".edge[data-id=e0]", { force: true });
  assert.match(await playOut(page), /^Blue wins/);
  assert.equal((await history(page))[0], "Red: 0–1 purple");
});

test("the page fits a phone, and follows or overrides its theme", async (t) => {
  const { page } = await start(t, [], { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
  const paper = () => page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.equal(await paper(), "rgb(21, 24, 29)");
  await page.click("#theme");
  assert.equal(await paper(), "rgb(255, 255, 255)");
});

test("the page says when its server has stopped", async (t) => {
  const { page, server } = await start(t);
  await server.stop();
  await page.locator("#options button").first().click();
  assert.match(await page.textContent("#remark.guess"), /does not answer/);
});

test("a ladder in the user's own record is played by clicks, and a captured stone leaves the board", async (t) => {
  const { page } = await start(t);
  await choose(page, "#preset", "Go: a ladder in SGF, or yours");
  await page.selectOption("#side", { label: "both sides" });
  await page.fill("[name=prey]", "B3");
  await page.fill("textarea", "(;SZ[4]AB[ab][bc][cc][da][db]AW[aa][ad][bb][dd])");
  await settled(page);
  const stone = page.locator("#stage .vertex[data-id=v0] .stone");
  const fill = () => stone.evaluate((shape) => getComputedStyle(shape).fill);
  assert.equal(await fill(), "rgb(255, 255, 255)");
  await page.click("#stage .vertex.legal[data-id=v1]");
  await settled(page);
  assert.deepEqual([await history(page), await fill()], [["Black: B4"], "none"]);
  await page.click("#undo");
  await settled(page);
  assert.equal(await fill(), "rgb(255, 255, 255)");
});

test("a compiled ladder is run from choice to choice, and its gadgets are named", async (t) => {
  const { page } = await start(t, ["-e", "exists x: not x", "--to", "go-ladder"]);
  await page.check("#hints");
  let clicks = 0;
  for (; (await status(page)).startsWith("Your move"); clicks += 1) {
    await page.locator((await page.isVisible("#skip")) ? "#skip" : "#options .win").first().click();
    await settled(page);
  }
  assert.match(await status(page), /^Black wins/);
  assert.equal(await page.textContent("#values"), "So far: x = false");
  assert.ok(3 * clicks < (await history(page)).length);
  await page.hover(".chip.of-c0");
  assert.deepEqual(await page.locator(".frame.lit").allTextContents(), ["clause 1", "¬x", "breaker"]);
});

test("a compiled Hex board is played by clicks on its free cells", async (t) => {
  const { page } = await start(t, ["-e", "forall x: x", "--to", "hex-board"]);
  while ((await status(page)).startsWith("Your move")) {
    await page.locator("#stage .vertex.legal").last().dispatchEvent("click");
    await settled(page);
  }
  assert.match(await status(page), /^Red wins: the left and the right are joined/);
});
