// A worker is sent the compiled program, and the program takes every later message.
import "./wasm_exec.js";
import { run } from "./program.js";

addEventListener("message", (event) => void run(event.data, []), { once: true });
