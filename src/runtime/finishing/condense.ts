import { refuseOversize } from '../tables/oversize.js';
import { PART_COUNT } from '../tables/parts.js';
import { mergeGist } from '../tables/spread-values.js';
import type { ThreadPool } from '../threads/thread-pool.js';

/** Has all threads count the values that any has spread, and puts their gists in the main thread's table. */
export async function condense(pool: ThreadPool): Promise<void> {
  const { store } = pool.local;
  if (!store.spreading) return;
  const slots = [...new Set((await pool.each((executor) => executor.spreadSlots())).flat())];
  const all = await pool.each((executor) => executor.handOverValues(slots));
  const tasks = slots
    .flatMap((slot, index) =>
      Array.from({ length: PART_COUNT }, (_, part) => ({ slot, pages: all.flatMap((own) => own[index][part] ?? []) })),
    )
    .filter(({ pages }) => pages.length > 0);
  let done = 0;
  for await (const gist of pool.map(tasks.length, (executor, at) => executor.gistOf(tasks[at].pages, tasks[at].slot))) {
    mergeGist(gist, tasks[done++].slot, store.table);
    refuseOversize(store.table, store.memory);
  }
}
