// The checks that take too long for every commit, and the measurements. They need a site that has the checks: see docs/contributing.md.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { command, differenceOf, newTab, settled, startRig } from "./rig.js";

let rig;
before(async () => { rig = await startRig(); });
after(() => rig.stop());

const at = (name) => join(rig.folder, name);

/** Runs the program in a page as on a command line, keeps the files that it writes, and returns what it prints. */
async function inPage(flags, fileCount = 0) {
  const context = await rig.browser.newContext({ serviceWorkers: "block" });
  const [complaints, printed, files] = [[], [], []];
  const page = await newTab(context, complaints);
  page.setDefaultTimeout(600_000);
  page.on("console", (line) => line.type() === "log" && printed.push(line.text()));
  page.on("download", (file) => files.push(file.saveAs(at("page-" + file.suggestedFilename()))));
  await page.addInitScript((flags) => { globalThis.hypercutFlags = flags; }, ["--log-level", "error", ...flags]);
  await page.goto(rig.site);
  assert.match(await settled(page), /has been closed/);
  while (files.length < fileCount) await sleep(50);
  await Promise.all(files);
  await context.close();
  assert.deepEqual(complaints, []);
  return printed.join("\n");
}

test("the laws hold", async () => {
  const held = (text) => text.match(/^ok\b/gm).length;
  assert.equal(held(await inPage(["--verify-4d"])), held(rig.desktop(["--verify-4d"])));
});

test("every named view and three shapes have the desktop's cells and picture", async () => {
  const views = rig.desktop(["--list-views"]).split("\n").map((line) => `--view ${line.split(" ")[0]} --radius 4 --far 1024`);
  const shapes = ["120-cell", "tiger", "great-stellated-120-cell"].map((name) => `--world ${name} --slice-tilt 0.4 --slice-tilt-yw -0.3`);
  for (const view of [...views, ...shapes]) {
    const eye = view.includes("--view") ? rig.desktop([...view.split(" "), "--script", "-"], "where").split(" ") : [0, 0, 0, 0];
    const box = [-20, 20].flatMap((side) => eye.slice(0, 4).map((x) => Math.floor(x) + side));
    const flags = `${view} --size 320x180 --shot-file a.png --dump-cells ${box} --dump-file a.npy`.split(" ");
    rig.desktop(flags);
    await inPage(flags, 2);
    const difference = differenceOf(at("a.png"), at("page-a.png"));
    console.log(`${view}: ${difference.toFixed(2)} levels`);
    assert.ok(readFileSync(at("a.npy")).equals(readFileSync(at("page-a.npy"))), view);
    assert.ok(difference < 3, view);
  }
});

test("speed, at the page's own radius and by turns with the desktop", async () => {
  const view = "--radius 4 --far 1024 --slice-tilt 0.45 --slice-tilt-xw 0.45 --json".split(" ");
  for (const flags of ["--bench-4d", "--bench-frame --size 320x180 --quality low"]) {
    const all = [...view, ...flags.split(" ")];
    const [page, desktop] = [JSON.parse(await inPage(all)), JSON.parse(rig.desktop(all))];
    for (const key of Object.keys(page).filter((key) => /view_ms|turning_cpu|stale/.test(key))) {
      console.log(`${key}: ${page[key]}; desktop ${desktop[key]}`);
    }
  }
});

test("memory, in twenty minutes of flying and turning", async () => {
  const context = await rig.browser.newContext({ viewport: { width: 320, height: 180 } });
  const complaints = [];
  const page = await newTab(context, complaints);
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...given) => {
      const instance = await instantiate(...given);
      globalThis.goMemory ??= instance.exports?.mem;
      return instance;
    };
  });
  await page.goto(rig.site + "?view=vista&quality=low");
  assert.equal(await settled(page), "ready");
  const cdp = await context.newCDPSession(page);
  await page.keyboard.down("w");
  for (let minute = 1, start = Date.now(); minute <= 20; minute++) {
    for (let step = 0; Date.now() - start < minute * 60_000; step++) {
      await command(page, step % 4 ? `turn ${step % 2 ? "zw" : "xw"} 0.2` : "set ~,~5,~,~ glow");
      await sleep(1000);
    }
    await cdp.send("HeapProfiler.collectGarbage");
    const sizes = await Promise.all([page.evaluate(() => globalThis.goMemory.buffer.byteLength), cdp.send("Runtime.getHeapUsage")]);
    console.log(`minute ${minute}: Go ${sizes[0] >> 20} MB, JavaScript ${sizes[1].usedSize >> 20} MB, at ${await command(page, "where")}`);
  }
  assert.deepEqual(complaints, []);
});
