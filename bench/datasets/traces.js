import { decimal, labels, padded, quoted } from './cells.js';

const SERVICES = labels(20, (id) => `service-${id}`);
const CITIES = ['Kraków', 'Montréal', 'São Paulo', 'Zürich', 'Hà Nội'].map((city) => city.normalize('NFD'));
const WORDS = ['заказ', 'оплата', 'доставка', 'возврат', '配送', 'délai'];
const FIRST_SECOND = Date.parse('2024-01-01') / 1000;

/** Cells as programs print them when nobody rounds or tidies: 17 digits, nanoseconds, decomposed accents and JSON. */
export function* traces(random, rows) {
  yield 'service,at,took,size,site,tags\n';
  for (let row = 0; row < rows; row++) {
    const second = new Date((FIRST_SECOND + random.integer(0, 30_000_000)) * 1000).toISOString().slice(0, 19);
    const at = `${second}.${padded(random.integer(0, 999_999_999), 9)}Z`;
    const took = `${0.01 + 10 * random.fraction()}s`;
    const size = `${decimal(random.integer(1, 700_000), 2)} kB`;
    const site = `${random.pick(CITIES)} ${random.integer(1, 140_000)}`;
    const tags = quoted(JSON.stringify(labels(random.integer(1, 3), () => `tag-${random.integer(1, 50)}`)));
    yield `${random.pick(SERVICES)},${at},${took},${size},${site},${tags}\n`;
  }
}

/** JSON as Python writes it by default, with an escape for each character beyond ASCII. */
export function* tickets(random, rows) {
  const escaped = (word) => word.replace(/[^ -~]/g, (unit) => `\\u${padded(unit.charCodeAt(0).toString(16), 4)}`);
  const words = WORDS.map(escaped);
  for (let row = 0; row < rows; row++) {
    const subject = labels(3, () => random.pick(words)).join(' ');
    yield `{"id": ${row}, "subject": "${subject}", "minutes": ${random.integer(1, 600)}}\n`;
  }
}
