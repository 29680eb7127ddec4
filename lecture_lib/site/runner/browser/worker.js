// Python, away from the page, so that the page can end it at any time.
let serve;

const crash = (error) => postMessage({ crashed: String(error?.message ?? error).trim().split("\n").pop() });

// If its WebAssembly cannot be loaded, Pyodide only writes to the console, and waits for ever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...parts) =>
  instantiate(...parts).catch((error) => new Promise(() => crash(error)));
onunhandledrejection = (event) => {
  event.preventDefault();
  crash(event.reason);
};

async function download(url) {
  const reply = await fetch(url);
  if (!reply.ok) throw new Error(`${url} is missing`);
  return reply.arrayBuffer();
}

async function start({ runtime, library }) {
  const stage = (done) => postMessage({ loading: done });
  const archives = Promise.all([download(`${runtime}/numpy.zip`), download(library)]);
  const python = import(`${runtime}/pyodide.js`).then(({ loadPyodide }) => loadPyodide());
  python.then(() => stage(2), () => {});
  stage(1);
  const [pyodide, zips] = await Promise.all([python, archives]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const zip of zips) pyodide.unpackArchive(zip, "zip", { extractDir });
  pyodide.runPython("import sys; sys.dont_write_bytecode = True; import numpy.random");
  stage(3);
  serve = pyodide.pyimport("lecture_lib.site.runner.in_page.requests").serve;
  postMessage({ reply: {} });
}

onmessage = async ({ data }) => {
  try {
    if (serve) serve(JSON.stringify(data), (message) => postMessage(JSON.parse(message)));
    else await start(data);
  } catch (error) {
    crash(error);
  }
};
