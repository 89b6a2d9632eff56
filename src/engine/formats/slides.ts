import { officeFormat } from './office.ts';

export const slidesFormat = officeFormat({
  name: 'slides',
  revision: 1,
  label: 'PowerPoint file',
  binary: {
    type: 'application/vnd.openxmlformats-officedocument.presentationml.presentation',
    ending: '.pptx',
    otherTypes: ['application/vnd.ms-powerpoint.presentation.macroenabled.12', 'application/vnd.ms-powerpoint'],
    otherEndings: ['.pptm', '.ppsx', '.ppt'],
  },
  mainPart: /^ppt[/\\]presentation\.xml$/i,
  load: async () => (await import('../office/slides/presentation.ts')).readPresentation,
});
