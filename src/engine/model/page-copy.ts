/** An element of the snapshot. Plain data, so that building it loads nothing and runs none of the page's code. */
export interface Copy {
  tag: string;
  attributes: Record<string, string>;
  children: Child[];
  /** SVG or MathML. */
  foreign?: boolean;
}

export type Child = Copy | string;

export const make = (tag: string, attributes: Copy['attributes'] = {}, children: Child[] = []): Copy => ({
  tag,
  attributes,
  children,
});

export const holds = (copy: Copy, test: (descendant: Copy) => boolean): boolean =>
  copy.children.some((child) => typeof child !== 'string' && (test(child) || holds(child, test)));

/** Changes a copy where it stands in its tree. */
export const overwrite = (copy: Copy, replacement: Copy) => void Object.assign(copy, replacement);
