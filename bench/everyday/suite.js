import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';

/*
 * The everyday suite asks kagg and DuckDB what people ask most, of 4 million rows. Each file in jobs/ is a subject,
 * and its default export holds its jobs. A job is named SUBJECT/JOB, and is a workload (see ../workloads.js) that
 * has no Polars query.
 */

async function jobsOf(subject) {
  const { default: jobs } = await import(`./jobs/${subject}.js`);
  return Object.entries(jobs).map(([name, job]) => [`${subject}/${name}`, job]);
}

const subjects = readdirSync(join(import.meta.dirname, 'jobs')).map((file) => basename(file, '.js'));

export const EVERYDAY = Object.fromEntries((await Promise.all(subjects.sort().map(jobsOf))).flat());
