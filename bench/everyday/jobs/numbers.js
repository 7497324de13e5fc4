import { PRODUCTS } from '../../datasets/sales.js';
import { countedBy, countedWhere, grouped } from '../questions.js';

const byRegion = (aggregates, sql = aggregates) => grouped('sales.csv', ['region'], [aggregates, sql]);
const where = (condition, sql) => countedWhere('sales.csv', 'region', condition, sql);
const EXACT_SCORE = 'score::DECIMAL(18, 4)';

/** A test against a list of `count` numbers. */
export function amongIds(count) {
  return where(`id in (${Array.from({ length: count }, (_, index) => index * 7 + 1).join(', ')})`);
}

const someProducts = PRODUCTS.slice(0, 400).map((product) => `'${product}'`);

const BANDS = [9, 8, 7, 6, 5, 4, 3, 2, 1].reduce(
  (rest, band) => `if(score < ${band}000, 'under ${band}000', ${rest})`,
  "'top'",
);

export default {
  arithmetic: byRegion('sum(score * amount + score - id % 7)'),
  divide: byRegion('sum(score / amount)'),
  floor: countedBy('sales.csv', 'floor(score / 7)', 'floor(score / 7)::BIGINT'),
  rounding: byRegion(
    'sum(round(score, 1)), sum(ceil(score)), sum(abs(score - 5000))',
    `sum(round(${EXACT_SCORE}, 1)), sum(ceil(score)), sum(abs(score - 5000))`,
  ),
  bin: countedBy('sales.csv', 'bin(score, 25)', '(floor(score / 25) * 25)::BIGINT'),
  choices: byRegion('sum(if(score > 5000, amount, 0)), sum(coalesce(qty, 1))'),
  least: byRegion('sum(least(score, amount)), sum(greatest(score, amount))'),
  powers: byRegion('sum(amount ^ 2), sum(sqrt(score)), sum(exp(score / 10000))'),
  logarithms: byRegion('sum(ln(score)), sum(log2(score)), sum(log10(score))'),
  ratios: byRegion('sum(score / amount * 100), sum((score / amount - 1) ^ 2)'),
  compound: byRegion('sum(amount * 1.05 ^ (id % 30))'),
  loans: byRegion(
    'mean(amount * (qty / 1200) / (1 - (1 + qty / 1200) ^ -360))',
    'avg(amount * (qty / 1200) / (1 - pow(1 + qty / 1200, -360)))',
  ),
  bands: countedBy('sales.csv', BANDS),
  comparisons: where('score >= 100 and score < 9000 and not (amount <= 5 or qty = 3) and id != 7'),
  between: where('score between 1000 and 2000 or qty is missing', 'score BETWEEN 1000 AND 2000 OR qty IS NULL'),
  'in-numbers': amongIds(400),
  'in-texts': where(`product in (${someProducts.join(', ')})`),
};
