// Handouts, and reductions that are written in the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { back, choose, click, formula, history, playOut, reload, saveHandout, standalone, start, type } from "./harness.mjs";

const TITLE = "Week 3 </script><b>&amp; $& {data}";
const wrong = (name) => readFileSync(new URL(`../../examples/gadgets/wrong/${name}.gadgets`, import.meta.url), "utf8");

test("a handout has its formula as written, its position and its title", async (t) => {
  const text = "# Can y copy x? </script>\nforall x exists y:\n  x <-> y";
  const page = await start(t, formula(text, "geography"));
  await click(page, "#options button");
  await page.fill("[name=title]", TITLE);
  const handout = await saveHandout(t, page);
  assert.deepEqual([await handout.textContent("h1"), await handout.textContent("#written")], [TITLE, text]);
  assert.deepEqual(await history(handout), await history(page));
  assert.match(await handout.textContent("#values"), /^So far: x = /);
  assert.match(await handout.textContent("#claim"), /exactly when the formula is true/);
  await handout.check("#hints");
  assert.match(await playOut(handout, ".win"), /^The first player wins/);
  assert.match(await handout.textContent("#meaning"), /every clause true\. The formula is true/);
  await reload(handout);
  await click(handout, "#restart");
  assert.deepEqual(await history(handout), await history(page));
});

test("the engine's handouts have any size, and any game", { skip: !standalone }, async (t) => {
  const pairs = Array.from({ length: 15 }, (_, n) => [`forall x${n} exists y${n}`, `(x${n} <-> y${n})`]);
  const page = await start(t, formula(`${pairs.map(([it]) => it).join(" ")}: ${pairs.map(([, it]) => it).join(" & ")}`, "hex", { side: 1 }));
  assert.match(await playOut(await saveHandout(t, page)), /^Blue wins/);
  await choose(page, "#preset", "Tangled: claim a vertex");
  assert.match(await playOut(await saveHandout(t, page)), /influence/);
});

test("a reduction is edited, played, audited and proved, and its counterexample opens as a game", async (t) => {
  const page = await start(t);
  await choose(page, "#preset", "Your own reduction to geography");
  await page.click("#prove");
  await page.waitForSelector("#verdict.proved");

  const right = await page.inputValue("[name=gadgets]");
  await type(page, right.replace("top -> x", "top -> nowhere"), "gadgets");
  assert.match(await page.textContent("#problem .error"), /^Line 6 of the gadgets: .*nowhere/);
  assert.equal(await page.textContent("#verdict"), "");

  await type(page, wrong("geography-no-leading-pad"), "gadgets");
  await page.click("#audit");
  await page.waitForSelector("#verdict.fail");
  const typed = await page.inputValue("[name=text]");
  await click(page, "#open-counterexample");
  assert.ok((await page.textContent("#account")).includes(await page.inputValue("[name=text]")));
  // The student has the side that the formula favours, and loses however well it is played.
  await playOut(page);
  assert.match(await page.textContent("#meaning"), /the gadgets are wrong.* should have won/);
  await back(page);
  assert.equal(await page.inputValue("[name=text]"), typed);
});
