// The page loses no work, does only what was asked, keeps what matters in view, says why, and recovers.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  back, choose, chosen, click, formula, history, isInSight, open, playOut, reload, serve, settled, standalone, start, status, type,
} from "./harness.mjs";

const COPY = "forall x exists y: x <-> y";
const WORDS = "Word list: cities, or yours";
const numbers = (count) => [...Array(count).keys()];
const copies = (count) =>
  `${numbers(count).map((n) => `forall x${n} exists y${n}`).join(" ")}: ${numbers(count).map((n) => `(x${n} <-> y${n})`).join(" & ")}`;

async function afterOneMove(t, state) {
  const page = await start(t, state);
  await click(page, "#options button");
  return { page, moves: await history(page) };
}

test("the same graph keeps its moves", async (t) => {
  const { page, moves } = await afterOneMove(t, formula(COPY, "geography"));
  const changes = [
    async () => [await type(page, `${COPY})`), await type(page, COPY)],
    () => type(page, `${COPY} `),
    () => type(page, COPY.replaceAll("y", "z")),
    async () => [await type(page, `${COPY} | x`), assert.deepEqual(await history(page), []), await type(page, COPY)],
    () => choose(page, "[name=style]", "textbook"),
    () => choose(page, "#side", "both sides"),
    () => reload(page),
  ];
  for (const change of changes) {
    await change();
    assert.deepEqual(await history(page), moves, String(change));
  }
});

test("Back undoes whatever replaced the text or the moves", async (t) => {
  const page = await start(t);
  await type(page, "exists a forall b: a | b");
  assert.equal(await chosen(page, "#preset"), "Your own text");
  await click(page, "#options button");
  const work = async () => [await page.inputValue("[name=text]"), await history(page), await chosen(page, "[name=game]")];
  const before = await work();
  const changes = [
    () => choose(page, "#preset", "Formula: y copies x"),
    () => choose(page, "#preset", WORDS),
    () => choose(page, "[name=game]", "geography"),
    () => click(page, "#restart"),
    () => click(page, "#undo"),
    async () => [await type(page, "exists c: c"), await type(page, "exists c: !c")],
  ];
  for (const change of changes) {
    await change();
    assert.notDeepEqual(await work(), before);
    await back(page);
    assert.deepEqual(await work(), before, String(change));
  }
});

test("Back returns to a text that was typed over, and a complaint about it does not linger", async (t) => {
  const page = await start(t);
  await type(page, `${COPY} # my work`);
  await type(page, "(");
  await page.click("#save");
  assert.match(await page.textContent("#errand"), /Mend the text/);
  await back(page);
  assert.deepEqual([await page.inputValue("[name=text]"), await page.textContent("#errand")], [`${COPY} # my work`, ""]);
});

test("a reload keeps unfinished text beside the last game, even after Undo", async (t) => {
  const { page } = await afterOneMove(t);
  await type(page, "exists a: (a &");
  await click(page, "#undo");
  await reload(page);
  assert.equal(await page.inputValue("[name=text]"), "exists a: (a &");
  assert.match(await page.textContent("#problem .error"), /^Line 1/);
  assert.equal(await page.locator("#stage .vertex").count(), 24);
});

test("a link of the first release opens, and so does one with broken text or an illegal move", async (t) => {
  const source = { origin: "words", game: "geography", text: "ab\nba\nac", style: null, size: null, seed: null, start: 1 };
  const old = await start(t, { preset: WORDS, source, moves: [0], side: 2, hints: false });
  assert.deepEqual([await chosen(old, "[name=start]"), await history(old)], ["ba", ["the first player: ab"]]);
  const broken = await start(t, formula("exists ("));
  assert.equal(await broken.inputValue("[name=text]"), "exists (");
  const illegal = await start(t, formula(COPY, "hex", { moves: [999] }));
  assert.match(await illegal.textContent("#remark"), /This is a new game, since 999 is not legal/);
});

test("a double click plays one move", async (t) => {
  const page = await start(t, formula(COPY, "hex", { side: 2 }));
  const { x, y, width, height } = await page.locator("#options button").first().boundingBox();
  const middle = [x + width / 2, y + height / 2];
  await page.mouse.click(...middle);
  await settled(page);
  // Firefox's driver does not count clicks.
  await page.evaluate((at) => document.elementFromPoint(...at).dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 2 })), middle);
  await settled(page);
  assert.equal((await history(page)).length, 1);
});

test("the start keeps its word while the list is edited, and the rules speak of letters", async (t) => {
  const page = await start(t);
  await choose(page, "#preset", WORDS);
  assert.match(await page.textContent("#rules"), /last letter/);
  for (const word of ["Lima", "Oslo"]) {
    if (word === "Oslo") await choose(page, "[name=start]", word);
    await type(page, `New${word}\n${await page.inputValue("[name=text]")}`);
    assert.equal(await page.textContent("#stage .start .label"), word);
  }
});

test("picking the start ends with any other action", async (t) => {
  const page = await start(t);
  await choose(page, "#preset", WORDS);
  const actions = [() => page.keyboard.press("Escape"), () => click(page, "#restart"), () => choose(page, "#preset", "Hex board")];
  for (const action of actions) {
    await page.click("#pick");
    await action();
    assert.equal(await page.locator(".picking").count(), 0);
  }
  await click(page, "#stage .vertex.legal");
  assert.equal((await history(page)).length, 2);
});

test("the start of a long word list is in sight", async (t) => {
  const page = await start(t);
  await choose(page, "#preset", WORDS);
  const letter = (n) => String.fromCharCode(97 + (n % 26));
  for (const count of [50, 195]) {
    await type(page, numbers(count).map((n) => `${letter(n)}w${letter(Math.floor(n / 26))}${letter(7 * n + 3)}`).join("\n"));
    assert.ok(await isInSight(page, "#stage .start"), String(count));
  }
});

test("pointing at a variable brings its gadget into sight, and the list of moves follows the keys", async (t) => {
  const page = await start(t, formula(copies(10)));
  await page.hover(".chip.of-x18");
  assert.ok(await isInSight(page, "#stage .frame.lit"));
  await page.focus("#stage");
  await page.keyboard.press("ArrowLeft");
  assert.ok((await isInSight(page, "#options .cursor", "#options")) && (await isInSight(page, "#stage .cursor")));
  const rows = await page.$eval("#options", (list) => list.clientHeight / list.firstElementChild.offsetHeight);
  assert.ok(rows > 5, String(rows));
});

test("the page fits a phone, and its labels can be read", async (t) => {
  const page = await start(t, undefined, { viewport: { width: 360, height: 700 } });
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
  assert.ok((await page.$eval("#stage .vertex .label", (label) => label.getBoundingClientRect().height)) >= 10);
});

test("the page explains helper variables, and says that ? is undecided", async (t) => {
  const page = await start(t, formula("forall a exists b c d e: (a & b & c) xor (d & e & !a) xor (b | d)"));
  assert.match(await page.textContent("#helpers"), /^Helper variables: /);
  await choose(page, "#preset", "Hex board");
  await type(page, "9", "size");
  await page.check("#hints");
  await page.waitForSelector("#options .unknown");
  assert.match(await page.textContent("#key"), /\? was not decided in time/);
});

test("values that satisfy the formula are never shown beside a win of Red's", async (t) => {
  const page = await start(t, formula("exists x: x", "hex", { side: 2 }));
  await click(page, "#options button:text-is('literal(x)')");
  assert.equal(await page.textContent("#values"), "So far: x = true");
  await click(page, "#options button:text-is('gate(x)')");
  assert.match(await status(page), /^Red wins/);
  assert.equal(await page.textContent("#values"), "");
  assert.match(await page.textContent("#meaning"), /left the line.* The formula is true, so Blue should have won/);
});

test("the computer does not call the formula's move a guess", async (t) => {
  const page = await start(t, formula(copies(25), "directed-edge-hex"));
  await click(page, "#options button");
  assert.match(await page.textContent("#remark"), /formula’s strategy|solved the position/);
});

test("an error advises the page's own controls, and no flag", async (t) => {
  const page = await start(t);
  const mistakes = [
    ["Go: a ladder in SGF, or yours", "(;SZ[5]AB[aa])", /the field “Prey”/],
    ["Hex on 8 vertices", "graph { a -- b }", /`source` in the text/],
    ["Formula: y copies x", "a b\nb c\nc d", /Line/],
  ];
  for (const [preset, text, advice] of mistakes) {
    await choose(page, "#preset", preset);
    await type(page, text);
    assert.match(await page.textContent("#problem .error"), advice);
    assert.doesNotMatch(await page.textContent("#problem .error"), /--[a-z]/);
  }
});

test("an edit cancels a search, and the page stays awake during one", async (t) => {
  const page = await start(t);
  await choose(page, "#preset", "Hex board");
  await type(page, "9", "size");
  await page.locator("#options button").first().click();
  await page.waitForSelector("#status:text('thinking')");
  await type(page, "2", "size");
  assert.deepEqual([await history(page), await page.locator("#options button").count()], [[], 4]);
  assert.match(await playOut(page), /wins/);
});

test("after a lost connection the page says so, and goes on once the server is back", { skip: Boolean(standalone) }, async (t) => {
  const server = await serve(t, "-e", COPY, "--to", "geography");
  const page = await open(t, server.url);
  await settled(page);
  assert.equal(await chosen(page, "#preset"), "Your formula");
  await server.stop();
  await click(page, "#options button");
  assert.match(await page.textContent("#news"), /The game has stopped\. The server does not answer/);
  await serve(t, "--port", new URL(server.url).port);
  await page.waitForSelector("#history li:nth-child(2)");
  assert.match(await playOut(page), /wins/);
});
