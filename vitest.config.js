import { defineConfig } from 'vitest/config';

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
