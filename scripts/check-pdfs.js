// Holds the Markdown of Debian's PDF manuals against their HTML twins. It needs r-doc-pdf, r-doc-html and debian-policy.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { selectAll } from 'css-select';
import { DomUtils, parseDocument } from 'htmlparser2';
import MarkdownIt from 'markdown-it';
import footnotes from 'markdown-it-footnote';

const LEAST_SHARE = 0.95;
const [R, POLICY] = ['/usr/share/R/doc/manual', '/usr/share/doc/debian-policy'];
const policyPages = readdirSync(`${POLICY}/policy.html`).filter((name) => /^(?!genindex|search).*\.html$/.test(name));
const MANUALS = [
  ...['intro', 'admin', 'data', 'exts', 'FAQ', 'ints', 'lang'].map((name) => [
    `${R}/R-${name}.pdf`,
    [`${R}/R-${name}.html`],
    'body',
  ]),
  [`${POLICY}/policy.pdf.gz`, policyPages.map((name) => `${POLICY}/policy.html/${name}`), '[role=main]'],
];

const letters = (text) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^a-z\d]/g, '');
const title = (text) => letters(text.replace(/^\s*(Appendix )?(\d+|[A-Z])(\.\d+)*\.?\s/, ''));
/** The HTML has headings for its contents and for each footnote, which are no sections. */
const isSection = (text) => !/^(\(\d+\)|Table of Contents|Footnotes)$/.test(text.trim());

for (const [pdf, twins, main] of MANUALS) {
  const markdown = execFileSync(process.execPath, ['dist/cli.js', 'page', pdf, '--no-frontmatter'], {
    maxBuffer: 1e8,
    stdio: 'pipe',
  });
  const tokens = new MarkdownIt().use(footnotes).parse(markdown.toString(), {});
  const headings = new Set(
    tokens.flatMap(({ type }, at) => (type === 'heading_open' ? title(tokens[at + 1].content) : [])),
  );
  const fences = tokens.flatMap(({ type, content }) => (type === 'fence' ? letters(content) : [])).join('|');
  const pages = twins.map((path) => parseDocument(readFileSync(path, 'utf8')));
  const textsOf = (selector) =>
    pages.flatMap((page) => selectAll(`${main} ${selector}`, page).map(DomUtils.textContent));
  const results = {
    headings: textsOf(':is(h1, h2, h3, h4, h5, h6)')
      .filter(isSection)
      .map((text) => headings.has(title(text))),
    examples: textsOf('pre').map((text) => fences.includes(letters(text))),
  };
  const counts = Object.entries(results).map(([name, all]) => [name, all.filter(Boolean).length, all.length]);
  console.log(`${pdf}: ${counts.map(([name, found, all]) => `${found} of ${all} ${name}`).join(', ')}`);
  if (counts.some(([, found, all]) => !(found / all >= LEAST_SHARE))) process.exitCode = 1;
}
