import type { Format } from './format.ts';
import { htmlFormat } from './html.ts';

const STATES_VERSION = /^["']?(?:openapi|swagger)["']?\s*:\s*["']?[23]\b|"(?:openapi|swagger)"\s*:\s*"?[23]\b/m;
const HAS_VIEWER =
  /<(?:redoc|elements-api|rapi-doc)\b|<script\b[^>]{0,500}(?:swagger-ui|redoc|@scalar|id=["']?api-reference)|SwaggerUI\w*\(|createApiReference\(|Redoc\.(?:init|hydrate)\(/;

/** An API's description in OpenAPI 2 or 3, as JSON or YAML. */
export const openapiFormat: Format = {
  name: 'openapi',
  revision: 2,
  isManual: true,
  accepts: ({ text, kind }) => !!text && kind?.kind !== 'html' && STATES_VERSION.test(text),
  convert: async (input, options) => (await import('./api-pages.ts')).pagesOfDescription(input, options),
};

/** A page of a viewer such as Swagger UI, which stands for the description that it shows. */
export const apiViewerFormat: Format = {
  name: 'api-viewer',
  revision: openapiFormat.revision + htmlFormat.revision,
  accepts: ({ text, kind }) => kind?.kind === 'html' && HAS_VIEWER.test(text!),
  convert: async (input, options) => (await import('./api-pages.ts')).pagesOfViewer(input, options),
};
