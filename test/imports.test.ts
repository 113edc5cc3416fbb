import {readdirSync, readFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {expect, test} from 'vitest';
import {addNew, groupBy} from '../source/system/collections.js';
import {checkout} from './support/scratch.js';

const PARTS = ['diagnostics', 'lsp', 'history', 'watch', 'transcripts'];
const MAY_IMPORT = {
	base: [],
	...Object.fromEntries(PARTS.map(part => [part, ['base']])),
	engine: ['base', ...PARTS],
	'claude-code': ['base', ...PARTS, 'engine'],
	ipc: ['base', ...PARTS, 'engine', 'claude-code'],
	bisect: ['base', 'history', 'engine'],
	ui: ['base', ...PARTS, 'engine', 'bisect'],
	commands: ['base', ...PARTS, 'engine', 'claude-code', 'ipc', 'bisect', 'ui'],
};

/** Where a ledger, a store or a supervisor can be had. The recorder is in the engine. */
const ENGINE_PARTS = /^(diagnostics\/ledger|history\/(store|undo)\/.*|lsp\/(supervisor|project-servers))$/;

const source = join(checkout, 'source');
const withoutExtension = file => file.replace(/\.\w+$/, '');
const imports = readdirSync(source, {recursive: true})
	.filter(file => /\/.*\.tsx?$/.test(file))
	.flatMap(file =>
		Array.from(
			readFileSync(join(source, file), 'utf8').matchAll(
				/^(?:import|export) (type )?[^;]*?from '([^']+)';|import\('([^']+)'\)/gm,
			),
			match => {
				const name = match[2] ?? match[3];
				const path = name.startsWith('.') ? withoutExtension(join(dirname(file), name)) : undefined;
				return {
					file,
					folder: file.split('/')[0],
					name,
					path,
					target: path?.split('/')[0],
					isType: Boolean(match[1]),
				};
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

test('no files import each other in a circle, not even for types', () => {
	const byFile = groupBy(imports, ({file}) => withoutExtension(file));
	const visited = new Set();
	const circles = [];
	function visit(path, chain) {
		if (chain.includes(path)) circles.push([...chain.slice(chain.indexOf(path)), path].join(' → '));
		if (!addNew(visited, path)) return;
		for (const each of byFile.get(path) ?? []) if (each.path) visit(each.path, [...chain, path]);
	}
	for (const path of byFile.keys()) visit(path, []);
	expect(circles).toEqual([]);
});

test('nothing reaches past the boundary of the engine', () => {
	const users = imports.filter(({folder}) => folder !== 'engine' && MAY_IMPORT[folder].includes('engine'));
	const isInner = ({path = '', target, isType}) =>
		target === 'engine' ? !path.startsWith('engine/api/') : !isType && ENGINE_PARTS.test(path);
	expect(users.filter(isInner).map(({file, path}) => `${file} → ${path}`)).toEqual([]);
});

test('the engine reads no transcripts itself', () => {
	expect(imports.filter(({folder, target}) => folder === 'engine' && target === 'transcripts')).toEqual([]);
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
