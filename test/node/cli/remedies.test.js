import { expect, test } from 'vitest';
import { remedyFor } from '../../../native-host/cli/output/remedies.ts';
import { FetchError } from '../../../src/engine/base/errors.ts';

const remedyAfter = (cause) => remedyFor(new FetchError('network', `Could not reach docs.example.com (${cause})`));

test.each([
  'self-signed certificate',
  'self-signed certificate in certificate chain',
  'unable to get local issuer certificate',
  'unable to verify the first certificate',
])('after "%s" the command says how to trust an authority', (cause) => {
  expect(remedyAfter(cause)).toContain('NODE_EXTRA_CA_CERTS');
});

test('trusting an authority is no remedy for other faults', () => {
  expect(remedyAfter('certificate has expired')).toBeUndefined();
});
