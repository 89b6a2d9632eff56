import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

// The command remembers the sources that were chosen, and the tests' are not the user's.
process.env['OFFPRINT_CONFIG_DIR'] = join(tmpdir(), `offprint-test-config-${process.pid}`);
process.on('exit', () => rmSync(process.env['OFFPRINT_CONFIG_DIR'], { recursive: true, force: true }));

export default defineConfig({
  test: {
    projects: [
      // Imports the source. Its crawls run on a simulated site, clock and store.
      { test: { name: 'unit', include: ['test/unit/**/*.test.js'], testTimeout: 60_000 } },
      {
        test: {
          name: 'node',
          include: ['test/node/**/*.test.js'],
          testTimeout: 60_000,
          // These tests mostly wait, for retries and for other processes.
          maxWorkers: 3,
          sequence: { groupOrder: 1 },
        },
      },
      {
        test: {
          name: 'e2e',
          include: ['test/e2e/**/*.test.js'],
          testTimeout: 180_000,
          hookTimeout: 180_000,
          fileParallelism: false,
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
});
