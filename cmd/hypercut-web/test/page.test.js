// Drives the site in Chromium. scripts/test builds it first.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { command, differenceOf, download, newTab, root, settled, startRig, until } from "./rig.js";

let rig;
before(async () => { rig = await startRig(); });
after(() => rig.stop());

const meadow = "?world=flat&seed=5&radius=1&quality=low&slice-tilt=0.4&slice-tilt-xw=-2&pose-4d=3999999000.5,65.62,-3999999000,7,10,-40";

/** Runs a test in a browser profile of its own, whose console must have no error. */
function visiting(name, options, body) {
  test(name, async () => {
    const context = await rig.browser.newContext({ viewport: { width: 480, height: 270 }, serviceWorkers: "block", ...options });
    const complaints = [];
    const open = async (query, prepare) => {
      const page = await newTab(context, complaints);
      await prepare?.(page);
      await page.goto(rig.site + query);
      return [page, await settled(page)];
    };
    try {
      await body(open, context);
    } finally {
      await context.close();
    }
    assert.deepEqual(complaints, []);
  });
}

const where = async (page) => (await command(page, "where")).split(" ").map(Number);
const near = (a, b) => Math.abs(a - b) < 1e-6;
const fiveDegrees = Math.PI / 36;

async function reload(page) {
  await page.reload();
  assert.equal(await settled(page), "ready");
}

async function openMenu(page) {
  await page.keyboard.press("Escape");
  await until("the menu is open", () => page.evaluate(() => document.body.classList.contains("covered")));
}

/** Drops a file on the page. */
const drop = (page, name, bytes) => page.evaluate(([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}, [name, [...bytes]]);

/** Waits until the browser keeps a file that is newer than some time. */
const kept = (page, name, since) => until(`${name} is kept`, () => page.evaluate(async ([name, since]) =>
  (await (await globalThis.openStorage()).get("/home/hypercut/" + name))?.written > since, [name, since]));

visiting("a link is played, built in, loaded again, and its save goes to the desktop and back", {}, async (open) => {
  const [page, state] = await open(meadow);
  assert.equal(state, "ready");
  // The page may have the mouse already, and then the left button would break a cell.
  await page.mouse.click(240, 135, { button: "middle" });
  await page.waitForFunction(() => document.pointerLockElement);
  await page.mouse.wheel(0, -120);
  await until("a notch has turned the cut", async () => near((await where(page))[4], 0.4 + fiveDegrees));
  await page.keyboard.press("p");
  await until("the address has cubes", () => /slice-tilt=0.487.*&cubes/.test(page.url()));
  assert.equal(rig.desktop(["--link", page.url(), "--script", "-"], "where"), await command(page, "where"));
  await page.keyboard.press("p");
  await command(page, "look 10,-40");
  await page.keyboard.press("8");
  const aimedAt = "get ~-1,64,~,~-2";
  assert.equal(await command(page, aimedAt), "air");
  const start = Date.now();
  await page.mouse.down({ button: "right" });
  await page.mouse.up({ button: "right" });
  await until("it is placed", async () => await command(page, aimedAt) === "glow");
  await kept(page, "flat-5.hypercut", start);
  await until("the address has no cubes", () => !page.url().includes("cubes"));
  const placed = await where(page);

  await reload(page);
  assert.deepEqual(await where(page), placed);
  assert.equal(await command(page, aimedAt), "glow");
  await openMenu(page);
  const save = join(rig.folder, "mine.hypercut");
  const press = async () => {
    for (const key of ["ArrowUp", "Enter", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  };
  assert.equal(await download(page, press, save), "flat-5.hypercut");
  assert.equal(rig.desktop(["--save", save, "--script", "-"], `${aimedAt}\nset ~,70,~,~ gold\nmark there`), "glow");

  await drop(page, "mine.hypercut", readFileSync(save));
  await until("the save is open", async () => (await command(page, "marks")).includes("there"));
  await reload(page);
  assert.equal(await command(page, "get ~,70,~,~"), "gold");
  const released = readFileSync(join(root, "cmd/hypercut/testdata/release-1/terrain.hypercut"));
  writeFileSync(save, released);
  await drop(page, "old.hypercut", released);
  const old = rig.desktop(["--save", save, "--script", "-"], "marks");
  await until("the first release's save is open", async () => await command(page, "marks") === old);
});

visiting("two tabs do not overwrite each other", {}, async (open) => {
  const [[one], [other]] = [await open(meadow), await open(meadow)];
  const start = Date.now();
  await command(other, "set 1,70,1,1 gold");
  await kept(other, "flat-5.hypercut", start);
  await one.bringToFront();
  await command(one, "set 2,70,2,2 brick");
  await kept(one, "flat-5-2.hypercut", start);
  await until("it knows its new save", () => one.evaluate(() => history.state));
  for (const [page, cells] of [[one, ["air", "brick"]], [other, ["gold", "air"]]]) {
    await page.bringToFront();
    await reload(page);
    assert.deepEqual([await command(page, "get 1,70,1,1"), await command(page, "get 2,70,2,2")], cells);
  }
});

visiting("a lesson is finished, a 4OFF is dropped, and pictures are the desktop's", {}, async (open) => {
  const [page] = await open("?lesson=flat-turn&radius=2&quality=low");
  for (let notch = 1; notch <= 6; notch++) {
    await page.mouse.wheel(0, -120);
    await until("the sheet has turned", async () => near((await where(page))[4], notch * fiveDegrees));
  }
  const start = Date.now();
  await page.keyboard.down("d");
  await until("it is solved", async () => await command(page, "lesson") === "solved");
  await kept(page, "progress.json", start);
  await page.keyboard.up("d");

  const corners = "0 0 0 0\n1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1\n";
  const faces = "012 013 014 023 024 034 123 124 134 234".split(" ").map((face) => `3 ${[...face].join(" ")}\n`).join("");
  const off = `4OFF\n5 10 10 5\n${corners}${faces}4 0 1 3 6\n4 0 2 4 7\n4 1 2 5 8\n4 3 4 5 9\n4 6 7 8 9\n`;
  writeFileSync(join(rig.folder, "<b>.off"), off);
  await drop(page, "<b>.off", Buffer.from(off));
  await until("it is open", async () => await page.title() === "hypercut: <b>.off");
  await assert.rejects(command(page, "link"), /cannot hold a file/);
  // The workers make its cells, from their own copies of the file and of the edits.
  for (const lines of [["turn xw 0.3"], ["shape prisms", "ball 0,0,0,0 9 gold"], ["open ?view=sunset&seed=7&radius=2&far=256&cubes"]]) {
    for (const line of lines) await command(page, line);
    await download(page, () => command(page, "shot a.png"), join(rig.folder, "a.png"));
    const world = lines[0].startsWith("open") ? [] : ["--world", "<b>.off", "--save", "none.hypercut"];
    rig.desktop(["--from", "a.png", ...world, "--script", "-", "--shot-file", "b.png"], lines[1] ?? "");
    assert.ok(differenceOf(join(rig.folder, "a.png"), join(rig.folder, "b.png")) < 3, lines[0]);
  }
});

visiting("a bad link, no WebGL 2 and no floats are said, and refused storage and a lost context are lived through", {}, async (open) => {
  for (const [query, said] of [["?script=-", /no place in a link/], ["?world=https://example.org/a.zarr", /another site/]]) {
    assert.match((await open(query))[1], said);
  }
  const before = (script) => (page) => page.addInitScript(script);
  const ball = "?world=tesseract&quality=low";
  assert.match((await open(ball, before(() => { HTMLCanvasElement.prototype.getContext = () => null; })))[1], /no WebGL 2/);
  assert.match((await open(ball, before(() => { WebGL2RenderingContext.prototype.getExtension = () => null; })))[1], /floats/);

  const said = [];
  const [page, state] = await open(ball, async (page) => {
    page.on("console", (line) => said.push(line.text()));
    await page.addInitScript(() => { IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); }; });
  });
  assert.equal(state, "ready");
  await until("it is said", () => said.some((line) => line.includes("keeps nothing")));
  await command(page, "turn xw 0.3");
  const turned = await where(page);
  const again = page.waitForEvent("load");
  await page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await again;
  assert.equal(await settled(page), "ready");
  assert.deepEqual(await where(page), turned);
});

visiting("fingers walk, look and turn the cut, and full storage is said", { hasTouch: true, isMobile: true }, async (open, context) => {
  const [page] = await open(meadow);
  const cdp = await context.newCDPSession(page);
  const touch = (type, ...points) =>
    cdp.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  const first = await where(page);
  await touch("touchStart", [70, 170]);
  await touch("touchMove", [70, 100]);
  await until("it walks", async () => Math.abs((await where(page))[0] - first[0]) > 0.2);
  await touch("touchEnd");
  await touch("touchStart", [200, 60]);
  await touch("touchMove", [240, 60]);
  await touch("touchEnd");
  await until("it looks", async () => near((await where(page))[7], first[7] + 10));
  await touch("touchStart", [200, 100], [250, 100]);
  await touch("touchMove", [200, 52], [250, 52]);
  await touch("touchEnd");
  await page.locator("#turn").fill("3");
  await until("it turns", async () => near((await where(page))[4], first[4] + 5 * fiveDegrees));
  await page.tap("#fly");
  await page.tap("#menu");
  await page.waitForSelector(".covered");
  assert.deepEqual(await page.evaluate(() => [scrollY, visualViewport.scale]), [0, 1]);

  await page.evaluate(() => { IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }; });
  await assert.rejects(command(page, "save"), /storage is full/);
});

visiting("a shape is embedded, lets the keyboard go, and works offline", { serviceWorkers: "allow" }, async (open, context) => {
  const [page] = await open("?world=tesseract&quality=low");
  await page.evaluate(() => navigator.serviceWorker.ready);
  rig.server.kill();
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await reload(page);
  await openMenu(page);
  for (const key of ["ArrowUp", "Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  let code = "";
  await until("the code is copied", async () => (code = await page.evaluate(() => navigator.clipboard.readText())));
  const course = new URL("/course.html", rig.site).href;
  const body = `<link rel=icon href=data:,>${code}<input id=next>`;
  await page.route(course, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(course);
  const frame = await (await page.$("iframe")).contentFrame();
  await frame.waitForURL(/embed/);
  assert.equal(await settled(frame), "ready");
  await frame.focus("canvas");
  await page.keyboard.press("ArrowRight");
  await until("the slider has turned the cut", async () => near((await where(frame))[4], Math.PI / 180));
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.id), "next");
});
