import { toText } from '../../base/bytes.ts';
import { Element } from './element.ts';

const MASKED_LINK = /\/cdn-cgi\/l\/email-protection#([\da-f]+)$/i;

/** The first byte is the key of the others. */
function unmask(hex: string): string {
  const [key = 0, ...bytes] = (hex.match(/../g) ?? []).map((byte) => parseInt(byte, 16));
  return toText(Uint8Array.from(bytes, (byte) => byte ^ key));
}

/** Cloudflare hides each e-mail address behind a key that is new in every reply, and a script shows it. So does this. */
export function unmaskEmails(parent: Element): void {
  parent.children = parent.children.map((child) => {
    if (typeof child === 'string') return child;
    const masked = child.attr('data-cfemail');
    if (masked) return unmask(masked);
    unmaskEmails(child);
    const target = MASKED_LINK.exec(child.attr('href') ?? '')?.[1];
    if (!target) return child;
    const link = new Element(child.tag, [{ name: 'href', value: `mailto:${unmask(target)}` }, ...child.attributes]);
    for (const inner of child.children) link.append(inner);
    return Object.assign(link, { parent });
  });
}
