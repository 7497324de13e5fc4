const DAY_MS = 86_400_000;

const WORDS = `parcel deposit request account express regular pending final special careful quick silent
  above across after against along among before beside between wake sleep haggle boost detect`.split(/\s+/);

export function padded(integer, width) {
  return String(integer).padStart(width, '0');
}

/** Prints a count of 10^-places units, not below zero, several times faster than toFixed would. */
export function decimal(units, places) {
  const digits = padded(units, places + 1);
  return `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

export function labels(count, label) {
  return Array.from({ length: count }, (_, index) => label(index + 1));
}

export function isoDays(first, count) {
  return labels(count, (day) => new Date(Date.parse(first) + (day - 1) * DAY_MS).toISOString().slice(0, 10));
}

export function phrase(random, fewestWords, mostWords) {
  return labels(random.integer(fewestWords, mostWords), () => random.pick(WORDS)).join(' ');
}

export function quoted(cell) {
  return `"${String(cell).replaceAll('"', '""')}"`;
}
