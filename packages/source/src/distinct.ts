/** Gives each name once; a later one that is the same gets a number. */
export function distinctNames(taken: Iterable<string> = []): (wanted: string) => string {
  // With each name that is taken, the next number to try after it.
  const next = new Map([...taken].map((name) => [name, 1]));
  return (wanted) => {
    let number = next.get(wanted) ?? 1;
    let name = wanted;
    while (next.has(name)) name = `${wanted}_${number++}`;
    next.set(name, 1).set(wanted, number);
    return name;
  };
}
