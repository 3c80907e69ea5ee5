// Runs the program and a browser.
//
// BROWSER is chromium or firefox. PAGE is the path of gadgetry.html, to test that in place of the server.
// GADGETRY, CHROMIUM and FIREFOX name the programs, if they are not in the usual places.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { launch } from "./launch.mjs";

const program = process.env.GADGETRY ?? fileURLToPath(new URL("../../target/debug/gadgetry", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "gadgetry-"));
export const standalone = process.env.PAGE && pathToFileURL(process.env.PAGE).href;
let browser;

before(async () => {
  browser = await launch(process.env.BROWSER);
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Runs a command whose last word is the file that it writes, and gives that file's URL. */
export function write(...words) {
  execFileSync(program, words, { cwd: folder });
  return pathToFileURL(join(folder, words.at(-1))).href;
}

export async function serve(test, ...words) {
  const server = spawn(program, ["play", ...words], { stdio: ["ignore", "pipe", "ignore"] });
  test.after(() => server.kill());
  const [url] = await once(createInterface(server.stdout), "line");
  return { url, stop: () => server.kill() && once(server, "exit") };
}

/** The test fails if the page throws, opens a dialog, or asks for anything but itself and its own server. */
export async function open(test, url, settings = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...settings });
  const faults = [];
  const own = [url.startsWith("file:") ? url.split("#")[0] : new URL(url).origin, "blob:", "data:", "about:"];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => own.some((start) => request.url().startsWith(start)) || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

export const settled = (page) => page.waitForSelector("#stage[aria-busy=false]");
export const status = (page) => page.textContent("#status");
export const history = (page) => page.locator("#history li").allTextContents();
export const chosen = (page, selector) => page.$eval(selector, (select) => select.selectedOptions[0].text);

/** Opens the page under test, with this state in its address. */
export async function start(test, state, settings) {
  const url = standalone || (await serve(test)).url;
  const page = await open(test, state ? `${url}#${encodeURIComponent(JSON.stringify(state))}` : url, settings);
  await settled(page);
  return page;
}

export const formula = (text, game = "hex", rest = {}) => ({ source: { origin: "formula", game, text, style: "wide" }, ...rest });

export async function choose(page, selector, label) {
  await page.selectOption(selector, { label });
  await settled(page);
}

export async function type(page, text, field = "text") {
  // Firefox's driver cannot fill in a number.
  if (field === "size") await page.press("[name=size]", "Control+a").then(() => page.keyboard.type(text));
  else await page.fill(`[name=${field}]`, text);
  await settled(page);
}

export async function click(page, selector) {
  await page.locator(selector).first().click();
  await settled(page);
}

export async function back(page) {
  await page.evaluate(() => new Promise((arrived) => {
    addEventListener("hashchange", () => arrived(), { once: true });
    window.history.back();
  }));
  await settled(page);
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

/** Clicks the first of the buttons that `wanted` selects, until the game is over. It runs in the page, for speed. */
export async function playOut(page, wanted = "button") {
  await settled(page);
  await page.evaluate(async (selector) => {
    const find = (it) => document.querySelector(it);
    const isOver = () => find("#stage[aria-busy=false]") && !find("#status").textContent.startsWith("Your move");
    for (const deadline = Date.now() + 60_000; !isOver() && Date.now() < deadline; await new Promise((go) => setTimeout(go, 2))) {
      if (find("#stage[aria-busy=false]")) find(selector)?.click();
    }
  }, `#options ${wanted}`);
  return status(page);
}

/** Whether the first match lies wholly within the frame. */
export function isInSight(page, selector, frame = "#stage") {
  return page.evaluate((selectors) => {
    const [box, outer] = selectors.map((it) => document.querySelector(it).getBoundingClientRect());
    return box.left >= outer.left - 1 && box.right <= outer.right + 1 && box.top >= outer.top - 1 && box.bottom <= outer.bottom + 1;
  }, [selector, frame]);
}

/** Presses "Save as handout", and opens that file. Firefox's driver reports no download, so it is caught in the page. */
export async function saveHandout(test, page) {
  const { name, html } = await page.evaluate(() => new Promise((saved) => {
    const blobs = new Map();
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
      const url = create(blob);
      blobs.set(url, blob);
      return url;
    };
    HTMLAnchorElement.prototype.click = async function () {
      saved({ name: this.download, html: await blobs.get(this.href).text() });
    };
    document.querySelector("#save").click();
  }));
  const path = join(mkdtempSync(join(folder, "saved-")), name);
  writeFileSync(path, html);
  const handout = await open(test, pathToFileURL(path).href);
  await settled(handout);
  return handout;
}
