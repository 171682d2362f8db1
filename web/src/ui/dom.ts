/** Small helpers for the page's elements. Text is only ever set as text, never as HTML. */

type Kind<T> = abstract new () => T;

export function find<T extends Element>(
  selector: string,
  kind: Kind<T>,
  within: ParentNode = document,
): T {
  const found = within.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${selector}`);
}

export const element = (id: string): HTMLElement => find(`#${id}`, HTMLElement);
export const input = (id: string): HTMLInputElement => find(`#${id}`, HTMLInputElement);
export const select = (id: string): HTMLSelectElement => find(`#${id}`, HTMLSelectElement);

export function button(id: string, act: () => void): HTMLButtonElement {
  const found = find(`#${id}`, HTMLButtonElement);
  found.addEventListener("click", () => {
    if (found.ariaDisabled !== "true") act();
  });
  return found;
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. */
export function enable(control: HTMLButtonElement, isEnabled: boolean): void {
  control.setAttribute("aria-disabled", String(!isEnabled));
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** A copy of a template's element. */
export function copyOf(templateId: string): HTMLElement {
  const { content } = find(`#${templateId}`, HTMLTemplateElement);
  return document.importNode(find("*", HTMLElement, content), true);
}

export function addChoices(list: HTMLSelectElement, labels: Record<string, string>): void {
  list.append(...Object.entries(labels).map(([value, label]) => new Option(label, value)));
}

/** Makes or removes parts until there are `count`. The others stay, and so keep their focus. */
export function keepCount<T extends { root: HTMLElement }>(
  parts: T[],
  count: number,
  parent: HTMLElement,
  create: (index: number) => T,
): void {
  for (const { root } of parts.splice(count)) root.remove();
  while (parts.length < count) {
    const part = create(parts.length);
    parts.push(part);
    parent.append(part.root);
  }
}
