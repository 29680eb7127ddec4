// A student's process under Deno. It reads Python and the library, then gives up reading too.
const [task, runtime, library] = Deno.args;
const { stdin, stdout } = Deno;

function write(bytes) {
  for (let done = 0; done < bytes.length; ) done += stdout.writeSync(bytes.subarray(done));
}

/** The grader sends one line of ASCII, and then waits. */
function readLine() {
  const buffer = new Uint8Array(1 << 16);
  let line = "";
  while (!line.endsWith("\n")) {
    const count = stdin.readSync(buffer);
    if (count === null) Deno.exit(0);
    line += new TextDecoder().decode(buffer.subarray(0, count));
  }
  return line;
}

const { pathToFileURL } = await import("node:url");
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.js`).href);
const silent = () => {};
const pyodide = await loadPyodide({
  indexURL: runtime,
  env: { PYTHONHASHSEED: "0", HOME: "/home/pyodide" },
  stdin: () => null,
  stdout: silent,
  stderr: silent,
});
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
for (const archive of [`${runtime}/numpy.zip`, library]) {
  pyodide.unpackArchive(Deno.readFileSync(archive), "zip", { extractDir });
}
Deno.permissions.revokeSync({ name: "read" });

const inside = "lecture_lib.grading.sandbox.inside";
if (task === "compile") {
  write(pyodide.pyimport(`${inside}.compiling`).archive().toJs());
} else {
  pyodide.pyimport(`${inside}.host`).serve(readLine, (line) => write(new TextEncoder().encode(line)));
}
Deno.exit(0);
