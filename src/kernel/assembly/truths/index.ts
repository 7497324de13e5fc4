export {
  chooseItems,
  connectTruths,
  hideMissing,
  markEmpty,
  markNaN,
  markUnknown,
  markUntrue,
  negateTruths,
} from './truths';
