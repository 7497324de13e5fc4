import { labels } from './cells.js';

/** JSON records of as many numbers as asked for, each of which is absent from one record in ten. */
export function metrics(members) {
  const names = labels(members, (id) => `"m${id}":`);
  return function* (random, rows) {
    for (let row = 0; row < rows; row++) {
      const present = names.filter(() => random.chance(0.9));
      yield `{"host":"h${row % 20}",${present.map((name) => name + random.integer(0, 999)).join(',')}}\n`;
    }
  };
}
