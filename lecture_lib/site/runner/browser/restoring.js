// Adding a backup's records to those that are here. Nothing that is here is lost.
import * as attempts from "./problem_records.js";
import { FORMAT } from "./backup.js";
import * as store from "./store.js";

const MAX_MEGABYTES = 20;
const MAX_RECORDS = 20_000;

async function recordsOf(file) {
  if (file.size > MAX_MEGABYTES * 1e6) throw new Error(`it is larger than the limit of ${MAX_MEGABYTES} MB`);
  const text = await file.text();
  let content;
  try {
    content = JSON.parse(text);
  } catch {
    if (text.includes(FORMAT)) throw new Error("the backup is damaged or cut short");
  }
  if (content?.cells) throw new Error("it is a notebook. Use “Load a notebook” on its assignment's page");
  if (content?.format !== FORMAT) throw new Error("it is not a backup. “Back up my work” makes one, named course-backup-DATE.json");
  if (content.version !== 1) throw new Error("it comes from a newer version of this site");
  const records = content.records?.constructor === Object && Object.entries(content.records);
  if (!records || records.some(([, stored]) => typeof stored !== "string")) throw new Error("the backup is damaged");
  if (records.length > MAX_RECORDS) throw new Error(`it has more than the limit of ${MAX_RECORDS} records`);
  return records;
}

/** One record from two under the same key. */
function merged(key, ours, theirs) {
  switch (key.split("/")[0]) {
    case "answer": case "cell": case "given": case "student":
      return theirs;
    case "result":
      return store.stillHolds(key, theirs) && !(store.stillHolds(key, ours) && ours.points >= theirs.points) ? theirs : ours;
    case "place":
      return { ...(theirs.time > ours.time ? theirs : ours), finished: ours.finished || theirs.finished };
    case "problem": {
      const both = new Map([...attempts.sound(theirs), ...attempts.sound(ours)]);
      return { ...theirs, ...ours, solved: ours.solved || theirs.solved, attempts: [...both].sort((a, b) => a[0] - b[0]) };
    }
    default:
      return ours;
  }
}

/** Returns how many records the file has, and the keys whose text was set aside. A wrong file changes nothing. */
export async function restore(file) {
  const records = await recordsOf(file);
  const replaced = [];
  // Which result holds depends on the answers, so those come first.
  records.sort(([a], [b]) => a.startsWith("result/") - b.startsWith("result/"));
  store.together(() => {
    for (const [key, stored] of records) {
      const [ours, theirs] = [store.read(key), store.parse(stored)];
      if (!theirs) store.keepUnread(key, stored);
      else {
        const { text, ...more } = ours ? merged(key, ours, theirs) : theirs;
        if (ours && ours.text !== text && store.isTyped(key)) {
          if (!store.setAside(key, ours.text)) throw new Error("this browser's storage is full, so only a part was restored");
          replaced.push(key);
        }
        store.write(key, text, more);
      }
    }
  });
  return { count: records.length, replaced };
}
