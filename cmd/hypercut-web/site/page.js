// Loads the program, and gives it the few calls that are simpler in JavaScript. All else is in Go.
import { run } from "./program.js";
import { openStorage } from "./storage.js";

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} text */
function showFailure(text) {
  element("message").textContent = text.charAt(0).toUpperCase() + text.slice(1);
  document.body.dataset.state = "error";
  document.exitPointerLock?.();
}

// The program is compressed as it is, so that no server need be set up to compress it.
async function compile() {
  const reply = await fetch("hypercut.bin");
  if (!reply.ok || !reply.body) {
    throw new Error(`the server answers ${reply.status}`);
  }
  const bar = /** @type {HTMLProgressElement} */ (element("progress"));
  bar.max = Number(reply.headers.get("Content-Length") ?? 4e6);
  bar.value = 0;
  const unpacker = new fzstd.Decompress();
  const code = reply.body.pipeThrough(new TransformStream({
    start(next) {
      unpacker.ondata = (chunk) => next.enqueue(chunk);
    },
    transform(chunk) {
      bar.value += chunk.length;
      unpacker.push(chunk);
    },
    flush: () => unpacker.push(new Uint8Array(), true),
  }));
  return WebAssembly.compileStreaming(new Response(code, { headers: { "Content-Type": "application/wasm" } }));
}

/**
 * @param {WebAssembly.Module} module
 * @returns {Promise<Worker>}
 */
const startWorker = (module) => new Promise((keep, reject) => {
  const worker = new Worker("worker.js", { type: "module" });
  worker.addEventListener("message", () => keep(worker), { once: true });
  worker.addEventListener("error", reject);
  worker.postMessage(module);
});

/** @type {(run: Runner) => void} */
let takeCommands = () => {};
/** @type {Promise<Runner>} */
const runner = new Promise((keep) => { takeCommands = keep; });
const ignore = () => {};

const sqlite = new Promise((keep, reject) => {
  const script = Object.assign(document.createElement("script"), { src: "sql-wasm.js", onerror: reject });
  script.onload = () => keep(initSqlJs());
  document.head.append(script);
});

Object.assign(globalThis, {
  hypercut: {
    /** @type {(line: string) => Promise<string>} */
    command: (line) => new Promise((keep, reject) => void runner.then((take) => take(String(line), keep, reject))),
  },
  takeCommands,
  openStorage,
  showFailure,
  loadSQLite: () => sqlite,
  lockPointer: () => navigator.userActivation?.isActive !== false && element("view").requestPointerLock?.()?.catch(ignore),
  fillScreen: (/** @type {boolean} */ on) => (on ? document.body.requestFullscreen?.() : document.exitFullscreen?.())?.catch(ignore),
  firstGamepad: () => document.hasFocus() && navigator.getGamepads?.().find((pad) => pad?.mapping === "standard"),
  async copyText(/** @type {string} */ text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // A page that is served without TLS has no clipboard.
      prompt("Copy this:", text);
    }
  },
  download(/** @type {string} */ name, /** @type {Uint8Array<ArrayBuffer>} */ data) {
    const href = URL.createObjectURL(new Blob([data]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
  recoverGraphics() {
    // A view that loses the context at once each time is not tried for ever.
    const isRepeat = performance.now() < 20_000 && location.hash.endsWith("again");
    showFailure(isRepeat
      ? "The browser keeps taking the graphics away. Your world is saved. Close some tabs, and load the page again."
      : "The browser has taken the graphics away. Your world is saved, and will be back in a moment.");
    if (!isRepeat) {
      history.replaceState(history.state, "", location.hash.includes("join=") ? `${location.hash}&again` : "#again");
      setTimeout(() => location.reload(), 1500);
    }
  },
});

// A phone's keyboard does not come for a canvas.
element("chat").addEventListener("click", async () => {
  const text = prompt("Something to say to all:")?.trim();
  if (text) (await runner)(`say ${text}`, ignore, (error) => alert(error.message));
});

// A new invitation differs only after its #.
addEventListener("hashchange", () => location.reload());

try {
  const module = await compile();
  const count = Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), 4);
  Object.assign(globalThis, { workers: Promise.all(Array.from({ length: count }, () => startWorker(module))) });
  navigator.serviceWorker?.register("offline.js").catch(ignore);
  await run(module, globalThis.hypercutFlags ?? []);
  showFailure("hypercut has crashed, which is a bug. The browser's console has the details.");
} catch (error) {
  showFailure(`hypercut cannot start: ${error instanceof Error ? error.message : error}`);
}
