import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'local', include: ['test/**/*.test.ts'], exclude: ['test/spark/**'], testTimeout: 60_000 } },
      { test: { name: 'spark', include: ['test/spark/**/*.test.ts'], testTimeout: 300_000 } },
    ],
  },
});
