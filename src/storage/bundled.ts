import { fileURLToPath } from 'node:url';

/** A file of dist/lib. This code runs two folders below the package's root, bundled or not. */
export function bundledFile(name: string): string {
  return fileURLToPath(new URL(`../../dist/lib/${name}`, import.meta.url));
}
