export { countMonths } from './calendar';
export { placesOfSeconds, subtractDates } from './differences';
export { cutEpochs } from './epochs';
export { parseFormat } from './format';
export { parseLabels } from './labels';
export { compareDates, countSeconds } from './order';
export { countOrders, parseDates } from './parse';
export { labelClocks, printDates } from './print';
