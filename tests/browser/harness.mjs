// Runs the program and Chromium. GADGETRY and CHROMIUM name them, if they are not in the usual places.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const program = process.env.GADGETRY ?? fileURLToPath(new URL("../../target/debug/gadgetry", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "gadgetry-"));
let browser;

before(async () => {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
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

/** The test fails if the page throws, opens a dialog, or asks for anything outside its own origin. */
export async function open(test, url, settings = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...settings });
  const faults = [];
  const own = url.startsWith("file:") ? url : new URL(url).origin;
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith(own) || faults.push(request.url()));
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

export async function choose(page, selector, label) {
  await page.selectOption(selector, { label });
  await settled(page);
}

/** Clicks the first of the buttons that `wanted` selects, until the game is over. */
export async function playOut(page, wanted = "button") {
  await settled(page);
  while ((await status(page)).startsWith("Your move")) {
    await page.locator(`#options ${wanted}`).first().click();
    await settled(page);
  }
  return status(page);
}
