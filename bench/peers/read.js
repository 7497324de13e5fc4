import { openSync, readSync } from 'node:fs';

const descriptor = openSync(process.argv[2]);
const block = Buffer.allocUnsafe(128 * 1024);
while (readSync(descriptor, block) > 0);
