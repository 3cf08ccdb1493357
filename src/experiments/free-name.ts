/** The wanted name, with a number after it if it is taken. */
export function freeName(wanted: string, taken: readonly string[], separator = ' '): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}${separator}${number}`;
  return name;
}
