// What the page and its workers share: starting an instance of the program.

/**
 * Runs the program, which keeps its own files.
 * @param {WebAssembly.Module} module
 * @param {string[]} flags
 */
export async function run(module, flags) {
  fs.constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 0o100, O_EXCL: 0o200, O_TRUNC: 0o1000, O_APPEND: 0o2000, O_DIRECTORY: 0o200000 };
  const go = new Go();
  go.argv = ["hypercut", ...flags];
  await go.run(await WebAssembly.instantiate(module, go.importObject));
}
