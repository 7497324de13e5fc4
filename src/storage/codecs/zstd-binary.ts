// Spark's task has no packages beside it, so the build gives it the bytes themselves in place of this module.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

export default readFileSync(createRequire(import.meta.url).resolve('@tootallnate/zstd-wasm/zstd.wasm'));
