// What the tests and the measurements share: the site on a server of their own, and a browser.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const root = join(import.meta.dirname, "../../..");
export const patience = 90_000;

/** Serves dist/web under a path of its own, and starts Chromium, which may reach nothing else. */
export async function startRig() {
  const server = spawn(join(root, "bin/serve"), ["-port", "0", "-base", "/some/course/", join(root, "dist/web")]);
  const site = String(await once(server.stdout, "data")).trim();
  const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"]).toString().trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const folder = mkdtempSync(join(tmpdir(), "hypercut"));
  return {
    site,
    folder,
    browser,
    server,
    /** Runs the desktop program, and returns what it prints. */
    desktop: (/** @type {string[]} */ flags, input = "") =>
      execFileSync(join(root, "bin/hypercut"), ["--log-level", "warn", ...flags], { cwd: folder, input }).toString().trim(),
    async stop() {
      await browser.close();
      server.kill();
      rmSync(folder, { recursive: true });
    },
  };
}

/** @typedef {import("playwright-core").Page} Page */

/**
 * Opens a tab, and adds to a list whatever goes wrong in it.
 * @param {import("playwright-core").BrowserContext} context
 * @param {string[]} complaints
 */
export async function newTab(context, complaints) {
  const page = await context.newPage();
  page.setDefaultTimeout(patience);
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (line) => (line.type() === "error" || /GL_INVALID|panic/.test(line.text())) && complaints.push(line.text()));
  page.on("request", (request) => /^(http:..127.0.0.1|blob:|data:)/.test(request.url()) || complaints.push(request.url()));
  return page;
}

/** Waits until it is no longer loading, and returns "ready" or the page's message. */
export async function settled(/** @type {Page | import("playwright-core").Frame} */ page) {
  await page.waitForFunction(() => document.body.dataset.state !== "loading", null, { polling: 50 });
  return page.evaluate(() => document.getElementById("message")?.innerText || document.body.dataset.state);
}

/** Waits until something holds. */
export async function until(/** @type {string} */ what, /** @type {() => unknown} */ holds) {
  for (const start = Date.now(); !await holds(); await sleep(100)) {
    assert.ok(Date.now() - start < patience / 3, `it never came that ${what}`);
  }
}

/** @returns {Promise<string>} */
export const command = (/** @type {Page | import("playwright-core").Frame} */ page, /** @type {string} */ line) =>
  page.evaluate((text) => globalThis.hypercut.command(text), line);

/** Does something that downloads a file, and keeps that at a path. */
export async function download(/** @type {Page} */ page, /** @type {() => Promise<unknown>} */ deed, /** @type {string} */ path) {
  const [file] = await Promise.all([page.waitForEvent("download"), deed()]);
  await file.saveAs(path);
  return file.suggestedFilename();
}

/** Returns the mean difference of two pictures, in levels of 255. */
export function differenceOf(/** @type {string} */ one, /** @type {string} */ other) {
  const [a, b] = [one, other].map((path) => PNG.sync.read(readFileSync(path)).data);
  return a.reduce((sum, level, i) => sum + Math.abs(level - b[i]), 0) / (a.length * 3 / 4);
}
