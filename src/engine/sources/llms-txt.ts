import { ExtractionError, FetchError } from '../base/errors.ts';
import { decodeText } from '../formats/decode.ts';
import { LoginNeeded, wallSign } from '../read/login-wall.ts';
import { httpError } from '../read/reply.ts';
import { cleanUrl } from '../url/identity.ts';
import { isUnsafeLink, UNSAFE_MESSAGE, withoutTokens } from '../url/unsafe-link.ts';
import { beside, onHostsOf, sitesAmong } from './hosts.ts';
import { papers, pdfAddress } from './linked-pdfs.ts';
import { parseLlmsTxt } from './listings/llms-links.ts';
import type { LlmsTxtSettings } from './schemas.ts';
import type { Beginning, Seed, Source, SourceContext } from './source.ts';

async function readList(url: string, { load }: SourceContext): Promise<{ text: string; arrived: string }> {
  const loaded = await load(url).catch((error: unknown) => {
    const isHidden = error instanceof FetchError && error.code === 'hidden-redirect';
    throw isHidden ? new LoginNeeded(url, 'a redirect to another site') : error;
  });
  const text = decodeText(loaded);
  const isList = loaded.status === 200 && !/^\s*<(!doctype|html|head|body)/i.test(text);
  if (isList) return { text, arrived: loaded.url };
  const sign = wallSign({ asked: url, loaded, loader: 'fetch' });
  if (sign) throw new LoginNeeded(url, sign);
  throw loaded.status === 200
    ? new ExtractionError('empty', `${url} is a web page, not an llms.txt.`)
    : httpError(loaded);
}

async function begin({ llmsUrl, baseUrl, allowHosts }: LlmsTxtSettings, context: SourceContext): Promise<Beginning> {
  const { text, arrived } = await readList(llmsUrl, context);
  const base = baseUrl ?? arrived;
  const allowed = allowHosts?.length ? allowHosts : [new URL(base).host];
  const seeds = parseLlmsTxt(text, base).map((link): Seed => {
    const url = pdfAddress(link.url);
    const { host } = new URL(url);
    if (isUnsafeLink(link)) {
      const message = UNSAFE_MESSAGE;
      return { url: withoutTokens(url), skip: { reason: 'unsafe', message } };
    }
    if (!allowed.includes(host))
      return { url, skip: { reason: 'excluded', message: `${host} is not an allowed host` } };
    if (context.isExcluded(link.url))
      return { url, skip: { reason: 'excluded', message: 'Left out by the include and exclude patterns' } };
    return { url };
  });
  if (!seeds.length) throw new ExtractionError('empty', `${llmsUrl} lists no pages.`);
  return { startUrl: cleanUrl(arrived), scope: new URL('.', base).href, seeds, faults: [] };
}

/** The pages that an llms.txt lists. */
export function llmsTxtSource(settings: LlmsTxtSettings): Source {
  const { llmsUrl, baseUrl = llmsUrl, allowHosts } = settings;
  const sites = sitesAmong([llmsUrl, baseUrl, ...beside(llmsUrl, allowHosts)]);
  return {
    address: llmsUrl,
    sites,
    begin: (context) => begin(settings, context),
    owns: onHostsOf(sites),
    ...papers(settings),
  };
}
