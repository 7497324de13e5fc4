export { countMonths } from './calendar';
export { parseFormat } from './format';
export { countOrders, parseDates } from './parse';
export { labelClocks, printDates } from './print';
