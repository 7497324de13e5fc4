import { DuckDBInstance } from '@duckdb/node-api';
import { WORKLOADS } from '../workloads.js';

const [name, input, output] = process.argv.slice(2);
const workload = WORKLOADS[name];

const TYPES = { text: 'VARCHAR', number: 'DOUBLE' };

function literal(text) {
  return `'${text.replaceAll("'", "''")}'`;
}

function typeOf(member) {
  if (typeof member === 'string') return TYPES[member];
  const fields = Object.entries(member).map(([name, inner]) => `${name} ${typeOf(inner)}`);
  return `STRUCT(${fields.join(', ')})`;
}

function columns(members) {
  return Object.entries(members)
    .map(([name, member]) => `${literal(name)}: ${literal(typeOf(member))}`)
    .join(', ');
}

function scan({ piped, members, headerless }) {
  if (piped) return "read_csv('/dev/stdin')";
  if (members) return `read_ndjson(${literal(input)}, columns = {${columns(members)}})`;
  if (!headerless) return `read_csv(${literal(input)})`;

  const names = headerless.columns.map(literal).join(', ');
  return `read_csv(${literal(input)}, header = false, delim = ${literal(headerless.delimiter)}, names = [${names}])`;
}

const instance = await DuckDBInstance.create(':memory:', { preserve_insertion_order: 'false' });
const connection = await instance.connect();
const query = `WITH input AS NOT MATERIALIZED (FROM ${scan(workload)}) ${workload.duckdb}`;
await connection.run(`COPY (${query}) TO ${literal(output)} (FORMAT csv, HEADER)`);
