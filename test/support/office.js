// Office files and notebooks, with no more parts than a reader needs.
import { strToU8, zipSync } from 'fflate';

const RELATIONSHIP = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

export const zipOf = (files, options) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), {
      mtime: '2024-06-01',
      ...options,
    }),
  );

/** `targets` gives a `[type, target]` for each id. */
const relationships = (targets) =>
  `<Relationships>${Object.entries(targets)
    .map(([id, [type, target]]) => {
      const mode = type === 'hyperlink' ? ' TargetMode="External"' : '';
      return `<Relationship Id="${id}" Type="${RELATIONSHIP}/${type}" Target="${target}"${mode}/>`;
    })
    .join('')}</Relationships>`;

/** A part with the parts and links that it names. Each of `related` has its type for an id. */
function partWith(path, xml, related = {}, targets = {}) {
  const stem = path.replace(/\.xml$/, '');
  const types = Object.keys(related).filter((type) => related[type]);
  return {
    [path]: xml,
    [path.replace(/[^/]*$/, '_rels/$&.rels')]: relationships({
      ...Object.fromEntries(types.map((type) => [type, [type, `/${stem}-${type}.xml`]])),
      link: ['hyperlink', 'https://kiln.test/guide'],
      ...targets,
    }),
    ...Object.fromEntries(types.map((type) => [`${stem}-${type}.xml`, `<root>${related[type]}</root>`])),
  };
}

const rootOf = (main) => ({ '_rels/.rels': relationships({ main: ['officeDocument', main] }) });

export const run = (text, properties = '') => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
export const paragraph = (content, properties = '') =>
  `<w:p><w:pPr>${properties}</w:pPr>${content.startsWith('<') ? content : run(content)}</w:p>`;
export const styled = (style, content) => paragraph(content, `<w:pStyle w:val="${style}"/>`);
export const style = (id, name, more = '') => `<w:style w:styleId="${id}"><w:name w:val="${name}"/>${more}</w:style>`;

const STYLES = style('T', 'Title') + style('H1', 'heading 1') + style('H2', 'heading 2');

export const wordParts = (body, { styles = '', ...related } = {}) => ({
  ...rootOf('word/document.xml'),
  ...partWith('word/document.xml', `<w:document><w:body>${body}</w:body></w:document>`, {
    styles: STYLES + styles,
    ...related,
  }),
});
export const docx = (body, related) => zipOf(wordParts(body, related));

export const line = (text, properties = '', look = '') =>
  `<a:p>${properties}<a:r><a:rPr>${look}</a:rPr><a:t>${text}</a:t></a:r></a:p>`;
export const placeholder = (type, lines) =>
  `<p:sp><p:nvSpPr><p:nvPr><p:ph type="${type}"/></p:nvPr></p:nvSpPr><p:txBody>${lines}</p:txBody></p:sp>`;
export const textBox = (x, y, lines) =>
  `<p:sp><p:spPr><a:xfrm><a:off x="${x}" y="${y}"/><a:ext cx="90" cy="90"/></a:xfrm></p:spPr><p:txBody>${lines}</p:txBody></p:sp>`;

const tree = (shapes) => `<p:cSld><p:spTree>${shapes}</p:spTree></p:cSld>`;
const BULLETS = [1, 2].map((level) => `<a:lvl${level}pPr><a:buChar char="•"/></a:lvl${level}pPr>`).join('');

/** The slides are stored in the opposite order to that in which they are shown. */
export function pptx(slides) {
  const names = slides.map((_slide, at) => `slide${slides.length - at}.xml`);
  const list = names.map((name, at) => `<p:sldId id="${256 + at}" r:id="${name}"/>`).join('');
  const targets = Object.fromEntries(names.map((name) => [name, ['slide', `slides/${name}`]]));
  const parts = slides.map(({ shapes, notes, attributes = '', ...related }, at) =>
    partWith(
      `ppt/slides/${names[at]}`,
      `<p:sld ${attributes}>${tree(shapes)}</p:sld>`,
      { notesSlide: notes && tree(notes), ...related },
      { layout: ['slideLayout', '../layout.xml'] },
    ),
  );
  return zipOf(
    Object.assign(
      rootOf('ppt/presentation.xml'),
      partWith(
        'ppt/presentation.xml',
        `<p:presentation><p:sldIdLst>${list}</p:sldIdLst></p:presentation>`,
        {},
        targets,
      ),
      partWith('ppt/layout.xml', '<p:sldLayout/>', {
        slideMaster: `<p:txStyles><p:bodyStyle>${BULLETS}</p:bodyStyle></p:txStyles>`,
      }),
      ...parts,
    ),
  );
}

function cellOf(value) {
  if (typeof value === 'number') return `<c><v>${value}</v></c>`;
  if (!value) return '<c/>';
  return value.startsWith('<c') ? value : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
}

/** A row is a list of values, or its XML. A cell's `s` counts `formats` from 1, each a built-in number or a code. */
export function xlsx(sheets, { formats = [], settings = '', sharedStrings } = {}) {
  const idOf = (format, at) => (typeof format === 'number' ? format : 200 + at);
  const codes = formats.map((format, at) => `<numFmt numFmtId="${200 + at}" formatCode="${format}"/>`).join('');
  const styles = `<numFmts>${codes}</numFmts><cellXfs><xf/>${formats.map((format, at) => `<xf numFmtId="${idOf(format, at)}"/>`).join('')}</cellXfs>`;
  const list = sheets.map(
    ({ name = 'Log', state = 'visible' }, at) => `<sheet name="${name}" state="${state}" r:id="s${at}"/>`,
  );
  const targets = Object.fromEntries(sheets.map((_sheet, at) => [`s${at}`, ['worksheet', `sheet${at}.xml`]]));
  const parts = sheets.map(({ rows, more = '', comments, table }, at) => {
    const data = rows.map((row) => (typeof row === 'string' ? row : `<row>${row.map(cellOf).join('')}</row>`));
    const own = partWith(
      `xl/sheet${at}.xml`,
      `<worksheet><sheetData>${data.join('')}</sheetData>${more}</worksheet>`,
      { comments },
      { table: ['table', 'table.xml'] },
    );
    return { ...own, ...(table && { 'xl/table.xml': table }) };
  });
  const workbook = `<workbook><workbookPr ${settings}/><sheets>${list.join('')}</sheets></workbook>`;
  return zipOf(
    Object.assign(
      rootOf('xl/workbook.xml'),
      partWith('xl/workbook.xml', workbook, { styles, sharedStrings }, targets),
      ...parts,
    ),
  );
}

export const markdownCell = (source) => ({ cell_type: 'markdown', source });
export const codeCell = (source, ...outputs) => ({ cell_type: 'code', source, outputs });
export const ipynb = (cells, metadata = { language_info: { name: 'python' } }) =>
  Buffer.from(JSON.stringify({ cells, metadata, nbformat: 4 }));

/** The start of the container that holds Office's old formats, with the name of one stream. */
export const compoundFile = (stream) =>
  Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(504), Buffer.from(stream, 'utf16le')]);

/** One small file of each kind, with how its Markdown ends. */
export const SAMPLES = {
  'care.docx': [
    docx(styled('T', 'Care') + styled('H1', 'Lid') + paragraph('Shut *it*.')),
    '# Care\n\n## Lid\n\nShut \\*it\\*.\n',
  ],
  'talk.pptx': [
    pptx([{ shapes: placeholder('title', line('Cones')) + placeholder('body', line('They bend')) }]),
    '## Slide 1: Cones\n\n- They bend\n',
  ],
  'log.xlsx': [
    xlsx(
      [
        {
          rows: [
            ['Day', 'Cost'],
            ['<c s="1"><v>45382.1</v></c>', '<c s="2"><v>1234.5</v></c>'],
          ],
        },
      ],
      { formats: [22, 4] },
    ),
    '## Log\n\n| Day | Cost |\n| --- | --- |\n| 2024-03-31 2:24 | 1,234.50 |\n',
  ],
  'heat.ipynb': [ipynb([markdownCell('# Heat'), codeCell('fire(6)')]), '# Heat\n\n```python\nfire(6)\n```\n'],
};
