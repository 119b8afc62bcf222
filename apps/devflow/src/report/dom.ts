// The little of a browser's API that the pages use. Its full types would clash with Node's in this project.
export interface Element {
  dataset: Record<string, string | undefined>;
  textContent: string;
  value: string;
  hidden: boolean;
  firstChild: Element;
  nextElementSibling: Element;
  closest(selector: string): Element | null;
  append(...children: (Element | string)[]): void;
  replaceChildren(...children: Element[]): void;
  addEventListener(type: string, listener: () => void, options?: { once: boolean }): void;
}

declare const document: {
  querySelectorAll(selector: string): Iterable<Element>;
  createElement(tag: string): Element;
};

export const find = (selector: string): Iterable<Element> => document.querySelectorAll(selector);

/** A child that is a string stays text. */
export function element(tag: string, properties: object, ...children: (Element | string)[]): Element {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
