import { decimal, labels, phrase } from './cells.js';

const SITES = labels(20, (id) => `site-${id}`);
const SECTIONS = ['shop', 'blog', 'help', 'search', 'account', 'News', 'Offers'];
const ENDINGS = ['html', 'json', 'png', 'php'];
const NAMES = ['Anna', 'Bob', 'carla', 'Dmitri', 'eve', 'Farid', 'grace', 'Hiro', 'José'];
const HOSTS = ['example.com', 'Example.org', 'mail.example.net'];

/** Text in which nearly every cell is unlike all others. */
export function* visits(random, rows) {
  yield 'site,url,email,note\n';
  for (let row = 0; row < rows; row++) {
    const page = `${random.integer(1, 99_999_999).toString(36)}.${random.pick(ENDINGS)}`;
    const url = `https://example.com/${random.pick(SECTIONS)}/${random.integer(1, 999)}/${page}`;
    const email = `${random.pick(NAMES)}.${random.integer(1, 9_999_999)}@${random.pick(HOSTS)}`;
    yield `${random.pick(SITES)},${url},${email},${phrase(random, 1, 2)} ${row}${random.chance(0.2) ? ' ' : ''}\n`;
  }
}

/** Quantities with their units, nearly all distinct. */
export function* transfers(random, rows) {
  yield 'site,weight,took,size\n';
  for (let row = 0; row < rows; row++) {
    const weight = `${decimal(random.integer(1, 99_999_999), 3)} kg`;
    const took = `${random.integer(1, 9_999_999)}${random.pick(['ms', 's'])}`;
    const size = `${random.integer(1, 9_999_999)}${random.pick(['KiB', 'MiB'])}`;
    yield `${random.pick(SITES)},${weight},${took},${size}\n`;
  }
}
