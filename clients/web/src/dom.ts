/** Elements. Text only ever goes in as text, never as markup. */

export function byId<Kind extends HTMLElement = HTMLButtonElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function button(text: string, onclick: () => void, ariaLabel: string | null = null) {
  return Object.assign(element("button", "", text), { type: "button", onclick, ariaLabel });
}

export function definitions(pairs: [string, string][]): HTMLElement[] {
  return pairs.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]);
}

/** Returns the one that is selected: `wanted`, if it is among them. */
export function offer(select: HTMLSelectElement, names: string[], wanted: string): string {
  if ([...select.options].map((option) => option.value).join("\n") !== names.join("\n")) {
    select.replaceChildren(...names.map((name) => new Option(name, name)));
  }
  select.value = names.includes(wanted) ? wanted : (names[0] ?? "");
  return select.value;
}

export function status(
  text: string,
  options: { error?: boolean; done?: number; extra?: Node[] } = {},
) {
  const bar =
    options.done === undefined
      ? []
      : [Object.assign(element("progress", ""), { value: options.done })];
  byId("status").className = options.error ? "error" : "";
  byId("status").replaceChildren(...(text ? [text, ...bar, ...(options.extra ?? [])] : []));
}

export function amount(value: number, unit = ""): string {
  const size = Math.abs(value);
  const plain = size === 0 || (size >= 1e-3 && size < 1e7);
  const digits = plain
    ? String(size >= 1000 ? Math.round(value) : Number(value.toPrecision(3)))
    : value.toExponential(2);
  return `${digits} ${readable(unit)}`.trim();
}

export function titled(name: string, unit: string): string {
  return unit ? `${name} (${readable(unit)})` : name;
}

function readable(unit: string): string {
  return unit
    .replace(/ s\*\*-1$/, "/s")
    .replace(/ s\*\*-2$/, "/s²")
    .replace("**2", "²");
}

export function download(name: string, blob: Blob) {
  const link = Object.assign(element("a", ""), { download: name, href: URL.createObjectURL(blob) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}
