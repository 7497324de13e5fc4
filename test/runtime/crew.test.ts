import { expect, test, vi } from 'vitest';
import { Crew } from '../../src/runtime/threads/crew.js';

vi.mock('../../src/runtime/threads/worker-thread.js', () => ({
  WorkerThread: { hire: () => ({ executor: { start: async () => undefined }, stop: async () => undefined }) },
}));

test.each([
  ['is ready once it has the job', false, 1],
  ['is never ready if it is dismissed while its word is on the way', true, 0],
])('a worker %s', async (_, isDismissed, count) => {
  const crew = new Crew({});
  crew.hire(1);
  crew.brief({});
  const starts = crew.briefed.map(({ start }) => start);
  if (isDismissed) await crew.dismiss();
  await Promise.all(starts);
  expect(crew.ready).toHaveLength(count);
});
