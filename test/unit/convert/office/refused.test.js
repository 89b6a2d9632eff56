import { expect, test } from 'vitest';
import { LIMITS } from '../../../../src/engine/base/limits.ts';
import { compoundFile, docx, paragraph, wordParts, xlsx, zipOf } from '../../../support/office.js';
import { convert } from './body.js';

const PARTS = wordParts(paragraph('Fire to 1222.'));
const withMain = (xml) => zipOf({ ...PARTS, 'word/document.xml': xml });

/** The archive, with another size stated for its main part once it is unpacked. */
function stating(size) {
  const bytes = zipOf(PARTS);
  bytes.writeUInt32LE(size, bytes.lastIndexOf('word/document.xml') - 22);
  return bytes;
}

const withDigitChanged = () =>
  Buffer.from(zipOf(PARTS, { level: 0 }).toString('latin1').replace('1222', '1223'), 'latin1');

test.each([
  ['a.docx', /^The Word document is encrypted/, () => compoundFile('EncryptedPackage')],
  ['a.xlsx', /^The spreadsheet is encrypted/, () => compoundFile('EncryptedPackage')],
  ['a.ppt', /old binary format.*Save it as \.pptx/, () => compoundFile('PowerPoint Document')],
  ['unnamed', /an encrypted or old binary Office file/, () => compoundFile('Workbook')],
  ['cut.docx', /damaged: its zip archive is cut off/, () => zipOf(PARTS).subarray(0, 400)],
  ['changed.docx', /damaged: .* checksum/, withDigitChanged],
  ['understated.docx', /damaged/, () => stating(20)],
  ['open.docx', /damaged: .* not well-formed/, () => withMain('<w:document><w:body>')],
  ['deep.docx', /damaged/, () => withMain('<a>'.repeat(5000) + '</a>'.repeat(5000))],
  ['other.docx', /a zip archive/, () => zipOf({ 'a.txt': 'a' })],
  ['cut.ipynb', /^The notebook is damaged/, () => Buffer.from('{"cells": [')],
])('%s is refused: %s', async (name, message, make) => {
  await expect(convert(make(), name)).rejects.toThrow(message);
});

test('a zip bomb is refused by the size that it states', async () => {
  const bytes = zipOf({ ...PARTS, 'word/document.xml': ' '.repeat(200_000) }, { level: 0 });
  bytes.writeUInt32LE(LIMITS.unpackedBytes + 1, bytes.lastIndexOf('word/document.xml') - 22);
  await expect(convert(bytes)).rejects.toMatchObject({
    code: 'too-large',
    message: expect.stringContaining('unpacks to more than'),
  });
});

test('so is a workbook that shows one long text in many cells', async () => {
  const bytes = xlsx([{ rows: [Array(200).fill('<c t="s"><v>0</v></c>')] }], {
    sharedStrings: `<si><t>${'a'.repeat(2 ** 20)}</t></si>`,
  });
  await expect(convert(bytes)).rejects.toThrow('The spreadsheet is too large');
});

test('a file is known by its content, whatever its name and type, and one without text is warned of', async () => {
  expect((await convert(zipOf(PARTS), 'a.xls', 'application/zip')).strategy).toBe('word');
  expect((await convert(docx(''))).warnings).toEqual([expect.stringContaining('has no text')]);
});
