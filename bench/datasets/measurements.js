import { labels } from './cells.js';

const STATIONS = 400;
const LATIN = ['ba', 'ko', 'ri', 'an', 'tel', 'mo', 'sha', 'du', 'ne', 'vik', 'lo', 'por', 'u', 'sen'];
const OTHER_SCRIPTS = [
  ['zü', 'ré', 'sø', 'ła', 'ção', 'ña', 'ri', 'ko'],
  ['но', 'во', 'си', 'ка', 'град', 'ми'],
  ['東', '京', '山', '川', '海', '州'],
  ['ال', 'قا', 'هر', 'مد', 'ين'],
];

function stationNames(random) {
  const names = new Set();
  while (names.size < STATIONS) {
    const syllables = random.chance(0.75) ? LATIN : random.pick(OTHER_SCRIPTS);
    const word = () => labels(random.integer(2, 5), () => random.pick(syllables)).join('');
    names.add(labels(random.chance(0.85) ? 1 : random.integer(2, 3), word).join(' '));
  }
  return [...names];
}

/** The One Billion Row Challenge's shape: `name;temp` with one decimal and no header. */
export function* measurements(random, rows) {
  const stations = stationNames(random).map((name) => ({ prefix: `${name};`, usual: random.integer(900, 1300) }));
  const temperatures = labels(1999, (step) => `${((step - 1000) / 10).toFixed(1)}\n`);

  for (let row = 0; row < rows; row++) {
    const { prefix, usual } = random.pick(stations);
    yield prefix + temperatures[usual + random.integer(0, 300) - random.integer(0, 300)];
  }
}
