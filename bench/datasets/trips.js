import { isoDays, labels, padded } from './cells.js';

const DAY_SECONDS = 86_400;
const FIRST_DAY = '2020-01-01';
const DAYS = isoDays(FIRST_DAY, 1500);
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const DEPOTS = labels(20, (id) => `depot-${id}`);

function dayAndClock(second) {
  const clock = [(second / 3600) % 24, (second / 60) % 60, second % 60].map((part) => padded(Math.floor(part), 2));
  return [DAYS[Math.floor(second / DAY_SECONDS)], clock.join(':')];
}

/** Four years of times in no order, as ISO, a web log, prose and Unix write them. */
export function* trips(random, rows) {
  yield 'depot,began,ended,logged,billed,unix\n';
  for (let row = 0; row < rows; row++) {
    const second = random.integer(0, 1461 * DAY_SECONDS - 1);
    const [date, clock] = dayAndClock(second);
    const [year, month, day] = date.split('-');
    const ended = dayAndClock(second + random.integer(1, 30 * DAY_SECONDS)).join('T');
    const written = `${day}/${MONTHS[month - 1]}/${year}:${clock},${MONTHS[month - 1]} ${Number(day)} ${year}`;
    yield `${random.pick(DEPOTS)},${date}T${clock}Z,${ended}Z,${written},${Date.parse(FIRST_DAY) / 1000 + second}\n`;
  }
}
