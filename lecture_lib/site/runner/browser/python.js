// The page's side of the worker: one request at a time, each step within its time limit.
import { address, settings } from "./this_page.js";

const STAGES = ["Starting Python", "Loading Python (about 11 MB, once)", "Loading NumPy", "Loading the course's code"];
const START_SECONDS = 600;
const waiting = new Set();
let worker = null;
let queue = Promise.resolve();
let begun = false;
let stage = 0;
let faults = { skip: [] };

/** The reader's code did not finish, or crashed. Stop is no such verdict on it. */
export class Ended extends Error {}

function end() {
  worker?.terminate();
  worker = null;
}

/** Send one message, and wait for the worker's last word on it. */
function exchange(message, { onPrint, signal }, seconds) {
  return new Promise((resolve) => {
    let timer, key;
    const finish = (outcome) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
      if (!outcome.reply && !outcome.refused) end();
      resolve({ key, ...outcome });
    };
    const stop = () => finish({ stopped: true });
    const allow = (limit) => {
      clearTimeout(timer);
      timer = setTimeout(() => finish({ late: limit }), 1000 * limit);
    };
    signal?.addEventListener("abort", stop);
    worker.onerror = (event) => (event.preventDefault(), finish({ crashed: "the worker failed" }));
    worker.onmessage = ({ data }) => {
      if (data.printed || data.table) onPrint?.(data.printed ?? data.table);
      else if (data.loading) report(data.loading);
      else if (data.seconds) (key = data.key), allow(data.seconds);
      else finish(data);
    };
    allow(seconds);
    worker.postMessage(message);
  });
}

function report(reached) {
  stage = reached;
  waiting.forEach((onProgress) => onProgress(`${STAGES[stage]}…`, (stage + 1) / (STAGES.length + 1)));
}

async function start() {
  if (worker) return;
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  report(0);
  const files = { runtime: address(settings.runtime), library: address(`${settings.library}/lecture_lib.zip`) };
  const outcome = await exchange(files, {}, START_SECONDS);
  stage = null;
  if (!outcome.reply) {
    throw new Error("Python could not be loaded. Check your connection, and try again. " +
      `If this site has just been updated, reload the page. (${outcome.crashed ?? "no reply"})`);
  }
}

async function attempt(request, options) {
  await start();
  if (options.signal?.aborted) return null;
  options.onProgress?.("Running…");
  // A step that did not finish is tried again once one of the other answers has changed.
  const others = JSON.stringify({ ...request.answers, [request.cell]: null });
  if (faults.others !== others) faults = { others, skip: [] };
  const outcome = await exchange({ ...request, skip: faults.skip }, options, 60);
  if (outcome.reply) return outcome.reply;
  if (outcome.refused) throw new Error(outcome.refused);
  if (outcome.key && !outcome.stopped) {
    // As in the grader, another cell's fault costs only that statement.
    faults.skip.push(outcome.key);
    return attempt(request, options);
  }
  warm();
  if (outcome.stopped) return null;
  if (outcome.crashed) throw new Ended(`Python crashed (${outcome.crashed}). Your code is unchanged.`);
  throw new Ended(`Your code did not finish in ${outcome.late} seconds, so it was stopped. ` +
    "Is there an endless loop? Your code is unchanged.");
}

/** The reply to a request. Options: onProgress(text, share), onPrint(text or table), and a stop signal. */
export async function ask(request, options = {}) {
  const { onProgress = () => {}, signal } = options;
  begun = true;
  waiting.add(onProgress);
  if (stage === null) onProgress("Waiting…");
  else report(stage);
  const reply = queue.then(() => attempt(request, options));
  queue = reply.catch(() => {});
  const stopped = new Promise((_, reject) =>
    signal?.addEventListener("abort", () => reject(new Error("Stopped. Your code is unchanged."))));
  try {
    return await Promise.race([reply, stopped]);
  } finally {
    waiting.delete(onProgress);
  }
}

/** Start Python while the reader is still typing. A failure is reported when they ask for more. */
function warm() {
  const request = settings.assignment
    ? { action: "prepare", assignment: settings.assignment.name }
    : { action: "cell", cell: "", book: [["", ""]], answers: {} };
  queue = queue.then(start).then(() => exchange(request, {}, 60)).catch(() => {});
}

export function begin() {
  if (!begun) warm();
  begun = true;
}
