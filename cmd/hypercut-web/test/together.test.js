// A desktop window and a browser in one world. scripts/test builds both first. HYPERCUT_PICTURES names a folder to keep what they see in.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { command, download, newTab, root, settled, startRig, until } from "./rig.js";

/** Opens a window on a display of its own, and returns what types in its console, and all that it has printed. */
async function openWindow(t, folder, flags) {
  const xvfb = spawn("Xvfb", "-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset".split(" "));
  t.after(() => xvfb.kill());
  const display = ":" + String(await once(xvfb.stdout, "data")).trim();
  const env = { ...process.env, DISPLAY: display, XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder };
  const program = spawn(join(root, "bin/hypercut"), [...flags.split(" "), "--sound=0", "--log-level=debug"], { cwd: folder, env });
  t.after(() => program.kill("SIGKILL"));
  const window = { printed: "" };
  for (const stream of [program.stdout, program.stderr]) stream.on("data", (text) => { window.printed += text; });
  const xdo = (...words) => execFileSync("xdotool", words, { env });
  await until("the window shows", () => window.printed.includes("first frame"));
  xdo("search", "--name", "^hypercut", "windowfocus");
  return Object.assign(window, {
    key: (name) => xdo("key", name),
    type: (text) => xdo("type", "--delay", "2", text),
    async run(...lines) {
      const count = () => window.printed.split(/^grass$/m).length;
      const before = count();
      // The last line prints a word, which shows that all before it are done.
      window.type("/" + [...lines, "get 0,63,0,0", ""].join("\r"));
      await until("the console has answered", () => count() > before);
      window.key("Escape");
    },
  });
}

/** Returns the share of the pixels in a part of two pictures that differ clearly. The part is in shares of the width and the height. */
function changed(one, other, [left, top, right, bottom]) {
  const [a, b] = [one, other].map((path) => PNG.sync.read(readFileSync(path)));
  let [count, all] = [0, 0];
  for (let y = Math.round(top * a.height); y < bottom * a.height; y++) {
    for (let x = Math.round(left * a.width); x < right * a.width; x++, all++) {
      const at = 4 * (y * a.width + x);
      count += [0, 1, 2].some((i) => Math.abs(a.data[at + i] - b.data[at + i]) > 30);
    }
  }
  return count / all;
}

test("a window and a browser see each other and their blocks, and chat", async (t) => {
  const rig = await startRig();
  t.after(() => rig.stop());
  const at = (name) => join(rig.folder, name);
  const look = "--radius 1 --quality low --clouds 0 --birds 0 --creatures 0 --weather 0 --size 480x270";
  const pose = "--pose-4d -1000.5,65.62,2000.5,-7.25,0,-8 --slice-tilt 0.4 --slice-tilt-xw -0.7";
  const window = await openWindow(t, rig.folder, `--world flat --name Teacher ${look} ${pose}`);
  await window.run("pause-time", "invite 0");
  const invitation = window.printed.match(/^http:..127.0.0.1:\S+/m)[0];

  const complaints = [];
  const page = await newTab(await rig.browser.newContext({ viewport: { width: 480, height: 270 }, serviceWorkers: "block" }), complaints);
  await page.goto(invitation.replace("#", "?radius=1&quality=low&clouds=0&birds=0&creatures=0#") + "&name=Ada");
  assert.equal(await settled(page), "ready");
  assert.match(await command(page, "players"), /^Teacher -1000.5,65.62,2000.5,-7.25\nAda /);

  const pictures = async (name) => {
    // The window has heard of all that the page has done, and the figures have glided there.
    await command(page, "players");
    await window.run("wait 0.5", `shot window-${name}.png`);
    await command(page, "wait 0.5");
    await download(page, () => command(page, "shot page.png"), at(`page-${name}.png`));
  };
  for (const line of ["look 180,-8", "hold back 0.6", "wait 0.5"]) await command(page, line);
  await pictures("together");
  for (const line of ["look 210,-28", "place dyed-blue", "look 180,-8"]) await command(page, line);
  await pictures("blue");
  await window.run("look 30,-28", "place dyed-red", "look 0,-8");
  await pictures("red");
  await page.screenshot({ path: at("page-hud.png") });
  await command(page, "travel 20");
  await pictures("apart");
  if (process.env.HYPERCUT_PICTURES) cpSync(rig.folder, process.env.HYPERCUT_PICTURES, { recursive: true });

  const [middle, all] = [[0.49, 0.46, 0.51, 0.54], [0, 0, 1, 1]];
  for (const [who, before, after] of [["window", "together", "blue"], ["page", "blue", "red"]]) {
    const between = (one, other, part) => changed(at(`${who}-${one}.png`), at(`${who}-${other}.png`), part);
    assert.ok(between("together", "red", middle) < 0.2, `the other has moved in the ${who}`);
    assert.ok(between(before, after, all) > 0.005, `the other's block does not show in the ${who}`);
    assert.ok(between("red", "apart", middle) > 0.6, `the other does not show in the ${who}, or does not thin away`);
  }

  await command(page, "say <b>4 # {menu}");
  await until("the window has the chat", () => window.printed.includes("Ada: <b>4 # {menu}"));
  await window.run("turn zw 0.3", "lead Teacher");
  await until("the page has the teacher's cut", async () => /^(\S+ ){4}0.7 -0.7 0 /.test(await command(page, "where")));

  // A reload comes back as the same player.
  await page.reload();
  assert.equal(await settled(page), "ready");
  assert.match(await command(page, "players"), /^Teacher \S+\nAda \S+$/);
  await window.run("kick Ada");
  await until("the page is alone", async () => /^Ada \S+$/.test(await command(page, "players").catch(String)));
  await page.reload();
  assert.match(await settled(page), /the host has sent you away/);
  assert.deepEqual(complaints, []);
});
