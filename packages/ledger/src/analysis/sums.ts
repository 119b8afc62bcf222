export function entryOf<Value>(map: Map<string, Value>, key: string, create: () => Value): Value {
  const known = map.get(key);
  if (known !== undefined) return known;
  const value = create();
  map.set(key, value);
  return value;
}

/** Adds every number in `part`, however deep, to its place in `total`. */
export function addFigures<Figures extends object>(total: Figures, part: Figures): void {
  for (const key in part) {
    const value = part[key];
    if (typeof value === "number") (total[key] as number) += value;
    else addFigures(total[key] as object, value as object);
  }
}
