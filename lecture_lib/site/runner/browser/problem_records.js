// A reader's record of each problem and quiz question. docs/in-page-exercises.md gives the format.
import * as store from "./store.js";

export const read = (id) => store.read(`problem/${id}`) ?? {};

export function save(id, changes) {
  const { version, text, ...kept } = read(id);
  store.write(`problem/${id}`, "", { ...kept, ...changes });
}

/** A record's first try at each draw, as [time, passed]. */
export function sound({ attempts }) {
  const isSound = (attempt) => attempt?.[0] >= 0 && attempt[0] < 1e14 && typeof attempt[1] === "boolean";
  return Array.isArray(attempts) ? attempts.filter(isSound).map(([time, passed]) => [+time, passed]) : [];
}

export const history = (id) => sound(read(id));

export const add = (id, passed) => save(id, { attempts: [...history(id), [Date.now(), passed]] });

/** How many of these problems were tried, were solved at some time, and were missed last time. */
export function tally(ids) {
  const count = (test) => ids.filter(test).length;
  return {
    tried: count((id) => history(id).length),
    passed: count((id) => read(id).solved),
    missed: count((id) => history(id).at(-1)?.[1] === false),
  };
}
