import { execFileSync } from 'node:child_process';
import { appendFileSync, createReadStream, createWriteStream, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { literal } from '../peers/duckdb-statement.js';
import { answers, baskets, customers, products } from './baskets.js';
import { doubles } from './doubles.js';
import { events } from './events.js';
import { groupby } from './groupby.js';
import { cleanLedger, europeanLedger } from './ledger.js';
import { lineitem } from './lineitem.js';
import { accessLog, logfmt } from './logs.js';
import { measurements } from './measurements.js';
import { metrics } from './metrics.js';
import { orders } from './orders.js';
import { payments } from './payments.js';
import { requests } from './requests.js';
import { sales, spoiltSales } from './sales.js';
import { shards } from './shards.js';
import { tickets, traces } from './traces.js';
import { trips } from './trips.js';
import { transfers, visits } from './visits.js';
import { wide } from './wide.js';

/** Enough copies of the group-by rows to pass 4 GiB at full scale. */
export const HUGE_REPEATS = 9;

function gzip(source, target) {
  return pipeline(createReadStream(source), createGzip(), createWriteStream(target));
}

function zstd(source, target) {
  execFileSync('zstd', ['-q', source, '-o', target]);
}

/** DuckDB writes it, as it would by default. */
function parquet(source, target) {
  const statement = `COPY (FROM ${literal(source)}) TO ${literal(target)} (FORMAT parquet)`;
  execFileSync(process.execPath, [join(import.meta.dirname, '../peers/duckdb.js'), statement]);
}

function repeatRows(source, target) {
  const table = readFileSync(source);
  const rows = table.subarray(table.indexOf('\n') + 1);
  writeFileSync(target, table);
  for (let copy = 1; copy < HUGE_REPEATS; copy++) appendFileSync(target, rows);
}

/** A dataset is generated (`lines`, `rows` at full scale), derived from another (`source`), or a `fixture`. */
export const DATASETS = {
  'groupby.csv': { lines: groupby, rows: 10_000_000 },
  'groupby.csv.gz': { source: 'groupby.csv', derive: gzip },
  'groupby-repeated.csv': { source: 'groupby.csv', derive: repeatRows },
  'lineitem.csv': { lines: lineitem, rows: 6_000_000 },
  'measurements.csv': { lines: measurements, rows: 100_000_000 },
  'measurements-tenth.csv': { lines: measurements, rows: 10_000_000 },
  'orders.csv': { lines: orders, rows: 2_400_000 },
  'doubles.csv': { lines: doubles, rows: 10_000_000 },
  'requests.jsonl': { lines: requests, rows: 2_400_000 },
  'requests-2000': { source: 'requests.jsonl', derive: shards(2000) },
  'events.jsonl': { lines: events, rows: 2_200_000 },
  'wide.csv': { lines: wide, rows: 560_000 },
  'ledger-clean.csv': { lines: cleanLedger, rows: 10_000_000 },
  'ledger-european.csv': { lines: europeanLedger, rows: 10_000_000 },
  'sales.csv': { lines: sales, rows: 4_000_000 },
  'sales.csv.zst': { source: 'sales.csv', derive: zstd },
  'sales.parquet': { source: 'sales.csv', derive: parquet },
  'sales-tenth.csv': { lines: sales, rows: 400_000 },
  'sales-spoilt.csv': { lines: spoiltSales, rows: 4_000_000 },
  'sales-500': { source: 'sales.csv', derive: shards(500) },
  'sales-5000': { source: 'sales.csv', derive: shards(5000) },
  'sales-gzipped': { source: 'sales.csv', derive: shards(200, { isGzipped: true }) },
  'products.csv': { lines: products, rows: 5000 },
  'customers.csv': { lines: customers, rows: 700_000 },
  'baskets.jsonl': { lines: baskets, rows: 1_400_000 },
  'baskets.parquet': { source: 'baskets.jsonl', derive: parquet },
  'access.log': { lines: accessLog, rows: 2_400_000 },
  'logfmt.log': { lines: logfmt, rows: 2_400_000 },
  'answers.csv': { lines: answers, rows: 4_000_000 },
  'visits.csv': { lines: visits, rows: 4_000_000 },
  'transfers.csv': { lines: transfers, rows: 4_000_000 },
  'payments.csv': { lines: payments, rows: 4_000_000 },
  'traces.csv': { lines: traces, rows: 4_000_000 },
  'tickets.jsonl': { lines: tickets, rows: 2_400_000 },
  'trips.csv': { lines: trips, rows: 4_000_000 },
  'metrics-300.jsonl': { lines: metrics(300), rows: 8000 },
  'metrics-3000.jsonl': { lines: metrics(3000), rows: 8000 },
  'grades.csv': { fixture: true },
};
