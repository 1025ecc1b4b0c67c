// From many measurements to one figure.

export function median(values: number[]): number {
  const sorted = values.toSorted((x, y) => x - y);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function geometricMean(values: number[]): number {
  return values.reduce((product, value) => product * value) ** (1 / values.length);
}

export function cosine(x: number[], y: number[]): number {
  return x.reduce((sum, value, index) => sum + value * y[index], 0) / Math.hypot(...x) / Math.hypot(...y);
}
