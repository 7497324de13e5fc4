// Each of these would outlast the test's time if the work grew faster than the text.
import { lines, prints } from '../support/command.js';

const KAGG = 'timeout 20 "$NODE" "$KAGG"';
const GAP = ' '.repeat(1900);

prints(
  'finds the kind of cells that are padded inside',
  `${KAGG} sum -q`,
  `a,b,v\n${lines(200, () => `1x${GAP}y,x${GAP}y1,1`)}`,
  'sum_v\n200\n',
);
prints(
  'looks for a total in a padded last row',
  `${KAGG} count`,
  `k,v\na,1\ntotal${GAP.repeat(50)}x,2\n`,
  'count\n2\n',
);

const NAMES = Array.from({ length: 100_000 }, (_, index) => `c${index}`);
prints(
  'finds many names in a wide header',
  `${KAGG} sum -v ${NAMES.slice(0, 2000).join().toUpperCase()} --no-output-header`,
  `${NAMES.join()}\n${NAMES.map(() => 1).join()}\n`,
  `${Array(2000).fill(1).join()}\n`,
);

const RECORD = JSON.stringify({ ...Object.fromEntries(NAMES.slice(0, 3000).map((name) => [name, 'x'])), a: { v: 2 } });
prints(
  'finds the kinds of many JSON members',
  `${KAGG} sum -q`,
  lines(30, () => RECORD),
  '{"sum_a.v":60}\n',
);
