export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

const MAX_LISTED = 4;

/** As in `A, B, C, D and 12 more`. */
export function listed(names: string[]): string {
  const rest = names.length - MAX_LISTED;
  const shown = rest > 0 ? [...names.slice(0, MAX_LISTED), `${rest} more`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}
