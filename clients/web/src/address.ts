/** The view, kept in the URL's fragment so that it can be shared. */

export function remembered(key: string): string[] {
  return new URLSearchParams(location.hash.slice(1)).getAll(key);
}

export function remember(key: string, ...values: string[]) {
  const view = new URLSearchParams(location.hash.slice(1));
  view.delete(key);
  for (const value of values) view.append(key, value);
  history.replaceState(null, "", `#${view}`);
}
