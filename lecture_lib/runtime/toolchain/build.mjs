// Turns the downloaded packages into the runtime's files, in out/.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

mkdirSync("out");
const { metafile } = await build({
  entryPoints: ["editor.js"],
  outfile: "out/editor.js",
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
});
// Some hosts, such as a stock nginx, do not send .mjs files as JavaScript.
for (const name of ["pyodide", "pyodide.asm"]) {
  const script = readFileSync(`node_modules/pyodide/${name}.mjs`, "utf8");
  writeFileSync(`out/${name}.js`, script.replaceAll("pyodide.asm.mjs", "pyodide.asm.js"));
}
for (const name of ["pyodide.asm.wasm", "pyodide-lock.json"]) {
  copyFileSync(`node_modules/pyodide/${name}`, `out/${name}`);
}

const folders = Object.keys(metafile.inputs).map((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/));
const licences = [...new Set(folders.filter(Boolean).map((match) => match[0]))].map(
  (folder) => `${folder.replace("node_modules/", "")}\n\n${readFileSync(`${folder}/LICENSE`, "utf8")}`,
);
const { version, license, homepage } = JSON.parse(readFileSync("node_modules/pyodide/package.json"));
const others = `Pyodide ${version} (${license}; source at ${homepage}) includes CPython (PSF-2.0).
NumPy's licences are inside numpy.zip.\n`;
writeFileSync("out/LICENSES.txt", [others, ...licences].join("\n"));

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/toolchain", process.cwd());
pyodide.runPython("import runpy; runpy.run_path('/toolchain/precompile.py')['main']('/toolchain')");
