import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Most of the time goes to waiting for the command, so no core is kept back.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'local',
          include: ['test/**/*.test.ts'],
          exclude: ['test/spark/**'],
          setupFiles: 'test/support/setup.ts',
          testTimeout: 60_000,
        },
      },
      { test: { name: 'spark', include: ['test/spark/**/*.test.ts'], testTimeout: 300_000 } },
    ],
  },
});
