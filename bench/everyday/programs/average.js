export const average = {
  createCombiner: (value) => [value, 1],
  mergeValue: ([sum, count], value) => [sum + value, count + 1],
  mergeCombiners: (a, b) => [a[0] + b[0], a[1] + b[1]],
  finish: ([sum, count]) => sum / count,
};
