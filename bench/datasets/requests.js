import { isoDays, labels, padded } from './cells.js';

const DAYS = isoDays('2024-01-01', 366);
const METHODS = ['GET', 'GET', 'GET', 'POST', 'PUT', 'DELETE'];
const STATUSES = [200, 200, 200, 200, 201, 304, 404, 500];
const AGENTS = ['Mozilla/5.0 (X11; Linux x86_64) Firefox/128.0', 'curl/8.5.0', 'okhttp/4.12.0'];
const PATHS = labels(1000, (id) => `/api/v1/items/${id}`);

/** An access log in which every record has the same members. */
export function* requests(random, rows) {
  const clock = (limit) => padded(random.integer(0, limit), 2);

  for (let row = 0; row < rows; row++) {
    const record = {
      ts: `${random.pick(DAYS)}T${clock(23)}:${clock(59)}:${clock(59)}Z`,
      level: 'info',
      req: { method: random.pick(METHODS), path: random.pick(PATHS), agent: random.pick(AGENTS) },
      status: random.pick(STATUSES),
      bytes: random.integer(0, 99_999),
      ms: random.integer(1, 99_999) / 100,
    };
    yield `${JSON.stringify(record)}\n`;
  }
}
