import {readdirSync, readFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {expect, test} from 'vitest';
import {checkout} from './support/scratch.js';

const PARTS = ['diagnostics', 'lsp', 'history', 'watch', 'transcripts'];
const MAY_IMPORT = {
	base: [],
	...Object.fromEntries(PARTS.map(part => [part, ['base']])),
	engine: ['base', ...PARTS],
	agent: ['base', ...PARTS, 'engine'],
	ui: ['base', ...PARTS, 'engine'],
	commands: ['base', ...PARTS, 'engine', 'agent', 'ui'],
};

const source = join(checkout, 'source');
const imports = readdirSync(source, {recursive: true})
	.filter(file => /\/.*\.tsx?$/.test(file))
	.flatMap(file =>
		Array.from(
			readFileSync(join(source, file), 'utf8').matchAll(
				/^(?:import|export) (type )?[^;]*?from '([^']+)';|import\('([^']+)'\)/gm,
			),
			match => {
				const name = match[2] ?? match[3];
				const target = name.startsWith('.') ? join(dirname(file), name).split('/')[0] : undefined;
				return {file, folder: file.split('/')[0], name, target, isType: Boolean(match[1])};
			},
		),
	);

test('imports go one way', () => {
	const isAllowed = ({folder, target, isType}) =>
		target === folder ||
		MAY_IMPORT[folder].includes(target) ||
		(isType && PARTS.includes(folder) && PARTS.includes(target));
	expect(imports.length).toBeGreaterThan(300);
	expect(imports.filter(each => each.target && !isAllowed(each))).toEqual([]);
});

test('only ui imports Ink or React', () => {
	expect(new Set(imports.filter(({name}) => /^(ink|react)/.test(name)).map(({folder}) => folder))).toEqual(
		new Set(['ui']),
	);
});

test("the built library loads nothing but Node's own modules, and no React", () => {
	const library = readFileSync(join(checkout, 'dist/index.js'), 'utf8');
	expect(library.match(/(?<=from ")[^"]+/g).filter(name => !name.startsWith('node:'))).toEqual([]);
	expect(library).not.toContain('node_modules');
});
