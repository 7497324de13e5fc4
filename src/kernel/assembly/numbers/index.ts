export { addUnits, compareUnits, multiplyUnits } from './arithmetic';
export { divideUnits } from './divide';
export { parseNumbers } from './parse';
export { prepareNumbers } from './tiers';
export { printNumbers } from './print';
export { plainDigits } from './plain';
