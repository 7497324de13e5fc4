import { requests } from './requests.js';

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** The requests, as a web server's combined log. */
export function* accessLog(random, rows) {
  for (const line of requests(random, rows)) {
    const { ts, req, status, bytes } = JSON.parse(line);
    const ip = `10.0.${random.integer(0, 255)}.${random.integer(1, 254)}`;
    const time = `${ts.slice(8, 10)}/${MONTHS[ts.slice(5, 7) - 1]}/${ts.slice(0, 4)}:${ts.slice(11, 19)} +0000`;
    yield `${ip} - - [${time}] "${req.method} ${req.path} HTTP/1.1" ${status} ${bytes} "-" "${req.agent}"\n`;
  }
}

/** The requests, as logfmt. */
export function* logfmt(random, rows) {
  for (const line of requests(random, rows)) {
    const { ts, level, req, status, ms } = JSON.parse(line);
    yield `ts=${ts} level=${level} method=${req.method} path=${req.path} status=${status} ms=${ms} agent="${req.agent}"\n`;
  }
}
