export { chooseItems, connectTruths, hideMissing, markEmpty, markNaN, markUnknown, negateTruths } from './truths';
