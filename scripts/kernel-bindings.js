// Reads the kernel's source for what TypeScript must know of it: the signatures of the functions that each subject's
// index.ts exports, and the enums, structs and constants that follow a `// @shared` line.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runInNewContext } from 'node:vm';
import ts from 'typescript';

const NARROW_OR_WIDE = /^(bool|[iu](8|16|64)|f(32|64)|v128)$/;

function parsed(path) {
  return ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);
}

function typeOf(node) {
  const type = node.getText();
  if (/^([iu]64|v128)$/.test(type)) throw new Error(`${node.getSourceFile().fileName}: JavaScript has no ${type}`);
  return type === 'void' ? type : 'number';
}

function signatureOf({ name, parameters, type }) {
  const list = parameters.map(
    (parameter) =>
      `${parameter.name.text}: ${parameter.type.getText() === 'bool' ? 'boolean' : typeOf(parameter.type)}`,
  );
  return `  ${name.text}: (${list.join(', ')}) => ${typeOf(type)};`;
}

function signaturesOf(entry) {
  return parsed(entry).statements.flatMap(({ exportClause, moduleSpecifier }) => {
    const names = exportClause.elements.map(({ name }) => name.text);
    const { statements } = parsed(join(dirname(entry), `${moduleSpecifier.text}.ts`));
    return statements
      .filter((node) => ts.isFunctionDeclaration(node) && names.includes(node.name.text))
      .map(signatureOf);
  });
}

const valueOf = (expression) => runInNewContext(expression.getText());

function enumOf({ name, members }) {
  let next = 0;
  const entries = members.map((member) => {
    if (member.initializer) next = valueOf(member.initializer);
    return `${member.name.text}: ${next++}`;
  });
  return [
    `export const ${name.text} = { ${entries.join(', ')} } as const;`,
    `export type ${name.text} = (typeof ${name.text})[keyof typeof ${name.text}];`,
  ];
}

/** Every field is one word, so that kernel/structs.ts needs no types. */
function structOf({ name, members }) {
  const unfit = members.find(({ type }) => NARROW_OR_WIDE.test(type.getText()));
  if (unfit) throw new Error(`${name.text}.${unfit.name.text}: a field of a shared struct has 32 bits`);
  const offsets = members.map((member, index) => `${member.name.text}: ${4 * index}`);
  return `export const ${name.text}Struct = { bytes: ${4 * members.length}, offsets: { ${offsets.join(', ')} } } as const;`;
}

function sharedIn(path) {
  const shared = parsed(path).statements.filter((node) => /^\/\/ @shared$/m.test(node.getFullText()));
  return shared.flatMap((node) => {
    if (ts.isEnumDeclaration(node)) return enumOf(node);
    if (ts.isClassDeclaration(node)) return structOf(node);
    const [{ name, initializer }] = node.declarationList.declarations;
    return `export const ${name.text} = ${valueOf(initializer)};`;
  });
}

export function kernelSources(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const sources = paths.filter((path) => path.endsWith('.ts')).sort();
  return { sources, entries: sources.filter((path) => path.endsWith('index.ts')) };
}

export function kernelBindings({ sources, entries }) {
  return ['export interface Kernel {', ...entries.flatMap(signaturesOf), '}', ...sources.flatMap(sharedIn), ''].join(
    '\n',
  );
}
