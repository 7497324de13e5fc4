import { readRecords } from '../../../dist/lib/index.js';

const amounts = readRecords(process.argv[2]).map(({ region, amount }) => [region, Number(amount)]);
const sums = await amounts.reduceByKey((a, b) => a + b).collect();
console.log(['region,sum', ...sums].join('\n'));
