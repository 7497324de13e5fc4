export { addUnits, compareUnits, multiplyUnits, remainderUnits, scaleUnits } from './arithmetic';
export { applyElementary, raiseDoubles } from './elementary';
export { areAllEqual, estimateNumbers } from './estimates';
export { gatherLimbs, measureWideLimbs, moveWideLimbs, packLimbs, sortLimbsByGroup, unpackLimbs } from './moving';
export { finishArithmetic, finishComparing } from './long-arithmetic';
export { nearestDoubles, nearestRatios, nearestReciprocalPowers, nearestRoots } from './nearest';
export { parseNumbers } from './parse';
export { parseWide } from './parse-wide';
export { padPlaces, printLimbs, printNumbers, roomForLimbs } from './print';
export { absoluteNumbers, roundNumbers } from './round';
export { finishRemainders } from './remainders';
export { runningSums } from './running';
export { shortestDecimals } from './shortest';
export { prepareNumbers } from './tiers';
export { plainDigits } from './plain';
export { stripAffix, stripCurrency } from './affixes';
export { parseQuantities } from './quantities';
export { raiseNumbers } from './raise';
export {
  absoluteEnclosures,
  addEnclosures,
  addScaledIntegers,
  encloseIntegers,
  multiplyEnclosures,
} from './enclosures';
export { nearestQuotients, scaleEnclosures } from './enclosures';
