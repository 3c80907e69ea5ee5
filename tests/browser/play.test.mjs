// Playing on the page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { choose, click, formula, history, open, playOut, settled, start, status, type } from "./harness.mjs";

test("hints lead Blue through a whole game of Hex, and the computer wins it from that side", async (t) => {
  const page = await start(t);
  await page.check("#hints");
  assert.match(await playOut(page, ".win"), /^Blue wins/);
  await choose(page, "#side", "Red");
  await click(page, "#restart");
  assert.match(await playOut(page), /^Blue wins/);
});

test("a whole game of geography is played by clicks on the board", async (t) => {
  const page = await start(t, formula("exists x forall y: x <-> y", "geography"));
  while ((await status(page)).startsWith("Your move")) {
    await page.locator("#stage .vertex.legal").first().click();
    await settled(page);
  }
  assert.match(await status(page), /^The second player wins/);
  assert.match(await page.textContent("#values"), /x = (true, y = false|false, y = true)/);
});

test("every preset plays to its end in each of its games", async (t) => {
  const page = await start(t);
  const played = new Set();
  for (const preset of (await page.locator("#preset option").allTextContents()).slice(1)) {
    await choose(page, "#preset", preset);
    for (const game of await page.locator("[name=game] option").allTextContents()) {
      if (played.has(game) && /^(Formula|Tangled)/.test(preset)) continue;
      played.add(game);
      if (await page.isVisible("[name=game]")) await choose(page, "[name=game]", game);
      // The computer makes one move, since it takes its time over every move of a lost game.
      await page.selectOption("#side", { index: 1 });
      await settled(page);
      await choose(page, "#side", "both sides");
      assert.match(await playOut(page), /wins|draw|too close/, `${preset}, ${game}`);
    }
  }
  assert.equal(played.size, 14 + 10);
});

test("an edited formula changes the game, and an error is shown in place", async (t) => {
  const page = await start(t);
  await page.fill("[name=text]", "exists a forall b:\n a & & b");
  assert.match(await page.textContent("#problem .error"), /^Line 2: /);
  assert.equal(await page.textContent("#problem mark"), "&");
  await page.fill("[name=text]", "exists a forall b exists c: (a | b) & c");
  await settled(page);
  assert.deepEqual(await page.locator("#stage .frame").allTextContents(), ["∃a", "∀b", "∃c", "C1", "C2"]);
  assert.equal(await page.textContent("#problem"), "");
});

test("a part of the formula lights its gadget, and the reverse", async (t) => {
  const page = await start(t);
  await page.hover(".chip.of-x1");
  assert.deepEqual(await page.locator(".frame.lit").allTextContents(), ["∃y"]);
  await page.locator(".vertex.of-c0").first().hover();
  assert.deepEqual(await page.locator(".chip.lit").allTextContents(), ["(x ∨ ¬y)"]);
});

test("keys play, undo, zoom and pan, and a link restores the position", async (t) => {
  const page = await start(t);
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
  const page = await start(t);
  await choose(page, "#preset", "Undirected: a path of 7");
  await page.click("#pick");
  await page.click(".vertex[data-id=v2]");
  await page.waitForSelector(".token[data-id=v2]");
  assert.match(await page.textContent("#key"), /A matching is a set of edges/);
  assert.equal(await page.locator("#stage .edge.set-a").count(), 3);
  assert.match(await playOut(page), /^The second player wins/);
});

test("a large game is answered by the formula's strategy, and a guess is called one", async (t) => {
  const numbers = [...Array(30).keys()];
  const text = `${numbers.map((n) => `forall x${n} exists y${n}`).join(" ")}: ${numbers.map((n) => `(x${n} <-> y${n})`).join(" & ")}`;
  const page = await start(t, formula(text));
  await choose(page, "#side", "Red");
  assert.match(await page.textContent("#remark"), /follows the formula’s strategy/);
  await choose(page, "#preset", "Hex board");
  await type(page, "9", "size");
  assert.match(await page.textContent("#remark.guess"), /only guessing/);
});

test("pasted words stay text", async (t) => {
  const page = await start(t);
  const words = ["a<img/src=x/onerror=alert(1)>b", "b&lt\"'\\c", "c</script>я", "я東京a"];
  await choose(page, "#preset", "Word list: cities, or yours");
  await page.fill("[name=text]", words.join("\n"));
  await settled(page);
  assert.deepEqual(await page.locator("#stage .vertex .label").allTextContents(), words);
  assert.match(await playOut(page), /^The first player wins/);
});

test("the growth chart has its four lines from 4 to 15 vertices", async (t) => {
  const page = await start(t);
  await page.click("#show-growth");
  await page.waitForSelector("#chart svg");
  const [sizes, bound, without, withTable] = await page.$$eval("#numbers tr", (rows) =>
    rows.map((row) => Number(row.lastElementChild.textContent.replace(",", ""))),
  );
  assert.deepEqual([sizes, bound, await page.locator("#numbers tr").count()], [15, 15 * 2 ** 14, 5]);
  assert.ok(withTable < without && without < bound);
  assert.match(await page.textContent("#conclusion"), /grows \d+-fold.* only \d+-fold.*polynomial time/);
});

test("Tangled is drawn when the hints are followed, and lost after a bad first move", async (t) => {
  const page = await start(t);
  await choose(page, "#preset", "Tangled: claim a vertex");
  await choose(page, "[name=game]", "p3");
  await page.check("#hints");
  await page.waitForSelector("#options .draw");
  assert.match(await page.textContent("#key"), /= draws with best play/);
  assert.match(await playOut(page, ".draw"), /^A draw/);
  await page.click("#restart");
  await settled(page);
  await page.selectOption("#brush", "purple");
  await settled(page);
  await page.click(".edge[data-id=e0]", { force: true });
  const [, red, blue, margin] = (await playOut(page)).match(/^Blue wins.* is (\S+) and Blue’s is (\S+)\. The margin is (\S+),/);
  assert.ok(Math.abs(blue - red - margin) < 0.002 && margin > 0);
  assert.equal((await history(page))[0], "Red: 0–1 purple");
});

test("the page follows the machine's theme, or overrides it", async (t) => {
  const page = await start(t);
  const isDark = () => page.$eval("body", (body) => getComputedStyle(body).backgroundColor === "rgb(21, 24, 29)");
  const prefersDark = await page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches);
  assert.equal(await isDark(), prefersDark);
  await page.click("#theme");
  assert.equal(await isDark(), !prefersDark);
});

test("30 variables and 75 clauses are played from either side, and the 5×5 board is solved", async (t) => {
  const literal = (n) => `${n % 7 < 3 ? "!" : ""}x${(n * n + 3 * n) % 31 % 30}`;
  const prefix = Array.from({ length: 30 }, (_, n) => `${n % 3 === 1 ? "forall" : "exists"} x${n}`).join(" ");
  const clauses = Array.from({ length: 75 }, (_, n) => `(${[0, 1, 2, 3].map((k) => literal(4 * n + k)).join(" | ")})`);
  const page = await start(t, formula(`${prefix}: ${clauses.join(" & ")}`));
  await click(page, "#options button");
  await choose(page, "#side", "Red");
  assert.equal((await history(page)).length, 3);
  assert.doesNotMatch(await page.textContent("#remark"), /guessing/);
  await choose(page, "#preset", "Hex board");
  await type(page, "5", "size");
  assert.match(await page.textContent("#remark"), /solved the position, and will win/);
});

test("a ladder in the user's own record is played by clicks, and a captured stone leaves the board", async (t) => {
  const page = await start(t);
  await choose(page, "#preset", "Go: a ladder in SGF, or yours");
  await page.selectOption("#side", { label: "both sides" });
  await settled(page);
  await page.fill("[name=prey]", "B3");
  await page.fill("[name=text]", "(;SZ[4]AB[ab][bc][cc][da][db]AW[aa][ad][bb][dd])");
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
  const page = await start(t, formula("exists x: not x", "go-ladder"));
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
  const page = await start(t, formula("forall x: x", "hex-board"));
  while ((await status(page)).startsWith("Your move")) {
    await page.locator("#stage .vertex.legal").last().dispatchEvent("click");
    await settled(page);
  }
  assert.match(await status(page), /^Red wins: the left and the right are joined/);
});
