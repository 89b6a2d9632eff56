import { expect, test } from 'vitest';
import { remedyFor } from '../../../native-host/cli/output/remedies.ts';
import { clock } from '../../../native-host/clock.ts';
import { packError, unpackError } from '../../../src/engine/base/errors.ts';
import { httpLoader } from '../../../src/engine/load/http-loader.ts';
import { offprint, scratchFolder } from '../../support/command.js';
import { reply, serveSite } from '../../support/site.js';

async function remedyAfter(code) {
  const cause = Object.assign(new Error('in any words'), { code });
  const loader = httpLoader({
    clock,
    redirects: 'visible',
    fetch: () => Promise.reject(new TypeError('fetch failed', { cause })),
  });
  const error = await loader
    .load({ url: 'https://docs.example.com/', timeoutMs: 1000 }, new AbortController().signal)
    .catch(packError);
  return remedyFor(unpackError(error));
}

test.each([
  'DEPTH_ZERO_SELF_SIGNED_CERT',
  'SELF_SIGNED_CERT_IN_CHAIN',
  'UNABLE_TO_GET_ISSUER_CERT_LOCALLY',
  'UNABLE_TO_VERIFY_LEAF_SIGNATURE',
])('after %s the command says how to trust an authority', async (code) =>
  expect(await remedyAfter(code)).toContain('NODE_EXTRA_CA_CERTS'),
);

test('trusting an authority is no remedy for an expired certificate', async () => {
  expect(await remedyAfter('CERT_HAS_EXPIRED')).toBeUndefined();
});

test.each(['page', 'crawl'])(
  'at a browser check that poses as a rate limit, %s points to --browser',
  async (command) => {
    const site = await serveSite({ '*': reply('', 429, { 'x-vercel-mitigated': 'challenge' }) });
    expect(await offprint([command, `${site.origin}/docs/`], { cwd: scratchFolder() })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/a browser check[^]*--browser/),
    });
  },
);
