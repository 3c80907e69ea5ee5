import { execFileSync } from "node:child_process";

import { chromium, firefox } from "playwright-core";

const onPath = (...names) => execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], { encoding: "utf8" }).trim();

/** Starts the machine's own Chromium or Firefox. */
export function launch(name = "chromium") {
  return name === "firefox"
    ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox") })
    : chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args: ["--disable-gpu", "--disable-quic"] });
}
