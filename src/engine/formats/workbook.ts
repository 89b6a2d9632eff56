import { officeFormat } from './office.ts';

export const workbookFormat = officeFormat({
  name: 'workbook',
  revision: 1,
  label: 'spreadsheet',
  binary: {
    type: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
    ending: '.xlsx',
    otherTypes: ['application/vnd.ms-excel.sheet.macroenabled.12', 'application/vnd.ms-excel'],
    otherEndings: ['.xlsm', '.xls'],
  },
  mainPart: /^(?:xl[/\\])?workbook\.xml$/i,
  load: async () => (await import('../office/sheets/workbook.ts')).readWorkbook,
});
