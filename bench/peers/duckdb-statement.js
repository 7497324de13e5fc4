const TYPES = { text: 'VARCHAR', number: 'DOUBLE' };

/** The options of COPY for kagg's output formats. For the others DuckDB writes CSV, which is less work. */
const COPY_OPTIONS = {
  csv: 'FORMAT csv, HEADER',
  tsv: "FORMAT csv, HEADER, DELIMITER '\t'",
  jsonl: 'FORMAT json',
  json: 'FORMAT json, ARRAY',
};

export function literal(text) {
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

function scan({ read, piped, members, headerless }, input) {
  if (read) return read(literal(input));
  if (piped) return "read_csv('/dev/stdin')";
  if (members) return `read_ndjson(${literal(input)}, columns = {${columns(members)}})`;
  if (!headerless) return `read_csv(${literal(input)})`;

  const names = headerless.columns.map(literal).join(', ');
  return `read_csv(${literal(input)}, header = false, delim = ${literal(headerless.delimiter)}, names = [${names}])`;
}

export function duckdbFormat({ to }) {
  return to in COPY_OPTIONS ? to : 'csv';
}

/** The statement that writes a workload's answer to `output`. */
export function duckdbStatement({ workload, input, tables, output }) {
  const relations = [
    `input AS NOT MATERIALIZED (FROM ${scan(workload, input)})`,
    ...Object.entries(tables).map(([name, path]) => `"${name}" AS (FROM ${literal(path)})`),
  ];
  const options = COPY_OPTIONS[duckdbFormat(workload)];
  return `COPY (WITH ${relations.join(', ')} ${workload.duckdb}) TO ${literal(output)} (${options})`;
}
