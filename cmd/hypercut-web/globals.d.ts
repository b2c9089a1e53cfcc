// What Go's wasm_exec.js, sql.js and fzstd define, and what a page's own script may.
declare class Go {
  argv: string[];
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
declare module "*/wasm_exec.js";
declare var fs: { constants: Record<string, number> };
declare function initSqlJs(): Promise<object>;
declare var fzstd: typeof import("fzstd");
declare var hypercutFlags: string[] | undefined;

type Runner = (line: string, keep: (printed: string) => void, reject: (error: Error) => void) => void;
