import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';

/** Writes the declarations of the library, and of just the modules that those name. */
export function buildTypes() {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, '.');
  const program = ts.createProgram(['src/index.ts'], {
    ...options,
    declaration: true,
    emitDeclarationOnly: true,
    noCheck: true,
  });
  const modules = new Set(['index']);
  for (const module of modules) {
    program.emit(program.getSourceFile(`src/${module}.ts`), (_name, text) => {
      mkdirSync(dirname(`dist/types/${module}`), { recursive: true });
      writeFileSync(`dist/types/${module}.d.ts`, text);
      for (const [, path] of text.matchAll(/from '(\.[^']*)\.js'/g)) modules.add(join(dirname(module), path));
    });
  }
}
