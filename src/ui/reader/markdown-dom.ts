import DOMPurify from 'dompurify';
import Slugger from 'github-slugger';
import MarkdownIt from 'markdown-it';
import { footnotes } from './footnotes.ts';
import { drawTaskBoxes, tasks } from './tasks.ts';
import { tex } from './tex.ts';

const markdownIt = new MarkdownIt({ html: true }).use(footnotes).use(tasks).use(tex);

// A search hit names a line. A list, a table or a quote is found by its parts.
markdownIt.core.ruler.push('lines', ({ tokens }) => {
  for (const token of tokens)
    if (token.map && /^(?:(?:heading|paragraph|list_item|tr)_open|fence|code_block)$/.test(token.type))
      token.attrSet('data-line', String(token.map[0]));
});

markdownIt.core.ruler.push('languages', ({ tokens }) => {
  for (const token of tokens)
    if (token.type === 'fence' && token.info) token.attrSet('data-language', token.info.trim().split(/\s/)[0]!);
});

// An `id` could shadow a name that the extension's own page uses.
markdownIt.renderer.rules['html_inline'] = (tokens, at) =>
  tokens[at]!.content.replace(/^<a (?:id|name)=/i, '<a data-slug=');

/** Nothing here can run, load or restyle anything, except an image's `src`, which the caller has to vet. */
const ALLOWED = {
  ALLOWED_TAGS:
    'a b blockquote br caption code dd del details dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre s strong sub summary sup table tbody td tfoot th thead tr u ul'.split(
      ' ',
    ),
  ALLOWED_ATTR: [
    'href',
    'src',
    'alt',
    'title',
    'start',
    'colspan',
    'rowspan',
    'open',
    'data-slug',
    'data-line',
    'data-language',
    'data-footnote',
    'data-task',
    'data-tex',
  ],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};

function markAlerts(root: DocumentFragment): void {
  for (const quote of root.querySelectorAll('blockquote')) {
    const text = quote.firstElementChild?.firstChild;
    const kind = text?.nodeValue?.match(/^\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]/);
    if (!text || !kind) continue;
    text.nodeValue = text.nodeValue!.slice(kind[0].length);
    if (!quote.firstElementChild!.innerHTML.trim()) quote.firstElementChild!.remove();
    quote.dataset.alert = kind[1]!.toLowerCase();
  }
}

/** A signature is written as a paragraph of one piece of code, with at most some links in brackets after it. */
function markSignatures(root: DocumentFragment): void {
  for (const paragraph of root.querySelectorAll('p')) {
    const code = paragraph.querySelector('code')?.textContent;
    const text = paragraph.textContent.trim();
    const rest = code && text.startsWith(code) ? text.slice(code.length) : undefined;
    if (rest === '' || (rest?.startsWith(' (') && rest.endsWith(')') && paragraph.lastElementChild?.tagName === 'A'))
      paragraph.dataset.signature = '';
  }
}

/** The fragment belongs to a document that loads nothing; its images load only once it is put into the page. */
export function markdownDom(markdown: string): DocumentFragment {
  const root = DOMPurify.sanitize(markdownIt.render(markdown), { ...ALLOWED, RETURN_DOM_FRAGMENT: true })!;
  const slugger = new Slugger();
  for (const heading of root.querySelectorAll<HTMLElement>('h1, h2, h3, h4, h5, h6')) {
    heading.dataset.slug = slugger.slug(heading.textContent);
  }
  // A block finds its direction only in text that has none of its own, so only the outermost gets one.
  for (const block of root.querySelectorAll<HTMLElement>('p, ul, ol, dl, table, blockquote, h1, h2, h3, h4, h5, h6')) {
    if (!block.parentElement?.closest('[dir]')) block.dir = 'auto';
  }
  // The keyboard has to reach what scrolls sideways.
  for (const wide of root.querySelectorAll<HTMLElement>('pre, table')) wide.tabIndex = 0;
  markAlerts(root);
  markSignatures(root);
  drawTaskBoxes(root);
  return root;
}
