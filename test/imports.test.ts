/** The rules of docs/architecture.md for what may be where. */
import {existsSync, readdirSync, readFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {expect, test} from 'vitest';
import {addNew, groupBy} from '../source/system/collections.js';
import {checkout} from './support/scratch.js';
import {sourceFiles} from './support/source-files.js';

const GROUND = ['system', 'model', 'project'];
const MAY_IMPORT = {
	system: [],
	model: ['system'],
	project: ['system', 'model'],
	history: GROUND,
	checks: [...GROUND, 'history'],
	languages: [...GROUND, 'checks'],
	transcripts: GROUND,
	agents: [...GROUND, 'history', 'checks', 'transcripts'],
	turns: [...GROUND, 'history', 'checks', 'languages', 'agents'],
	engine: [...GROUND, 'history', 'checks', 'languages', 'agents', 'turns'],
	bisect: [...GROUND, 'history'],
	daemon: [...GROUND, 'history', 'agents', 'engine'],
	ui: ['system', 'model'],
	commands: [
		...GROUND,
		'history',
		'checks',
		'languages',
		'transcripts',
		'agents',
		'engine',
		'bisect',
		'daemon',
		'ui',
	],
};

const folderOf = path => path.split('/')[0];
const imports = sourceFiles.flatMap(({path, folder, imports}) => imports.map(target => ({path, folder, target})));
const listed = some => some.map(({path, target}) => `${path} → ${target}`);
const foldersOf = files => [...new Set(files.map(({folder}) => folder))];

test('imports go one way', () => {
	const isAllowed = ({folder, target}) =>
		['', folderOf(target)].includes(folder) || MAY_IMPORT[folder].includes(folderOf(target));
	expect(imports.length).toBeGreaterThan(300);
	expect(listed(imports.filter(each => !isAllowed(each)))).toEqual([]);
});

test('no files import each other in a circle, not even for types', () => {
	const byFile = groupBy(imports, ({path}) => path);
	const visited = new Set();
	const circles = [];
	function visit(path, chain) {
		if (chain.includes(path)) circles.push([...chain.slice(chain.indexOf(path)), path].join(' → '));
		if (!addNew(visited, path)) return;
		for (const {target} of byFile.get(path) ?? []) visit(target, [...chain, path]);
	}
	for (const path of byFile.keys()) visit(path, []);
	expect(circles).toEqual([]);
});

test("only the registry imports a client's folder, and the library its released exports", () => {
	const clients = sourceFiles
		.filter(({path}) => /^agents\/[^/]+\/adapter$/.test(path))
		.map(({path}) => `${dirname(path)}/`);
	const entering = imports.filter(({path, target}) =>
		clients.some(client => target.startsWith(client) && !path.startsWith(client)),
	);
	expect([...new Set(entering.map(({path}) => path))].sort()).toEqual(['agents/registry', 'index']);
});

test("nothing else names a client's tools, fields or folders", () => {
	const name =
		/claude|codex|gemini|opencode|^(Bash|MultiEdit|NotebookEdit|P(re|ost)Tool\w+|(Before|After)(Tool|Agent)|UserPromptSubmit|hook_event_name|tool_(use_id|use|input|result)|session_id|parentUuid|apply_patch|run_shell_command|callID)$/i;
	// The migration gives the edits of earlier formats their client.
	const isExempt = path =>
		/^(agents\/((claude-code|codex|gemini|opencode)\/|registry)|index$|history\/store\/schema)/.test(path);
	const naming = sourceFiles
		.filter(({path}) => !isExempt(path))
		.flatMap(({path, words}) =>
			words.filter(word => name.test(word) && word !== 'bash').map(word => `${path}: ${word}`),
		);
	expect(naming).toEqual([]);
});

test("all SQL is in history/, but for the queries of one client's own database", () => {
	const isSql = word => /^\s*(SELECT|INSERT|UPDATE|DELETE FROM|CREATE TABLE|PRAGMA) /.test(word);
	const withSql = sourceFiles.filter(({words, packages}) => words.some(isSql) || packages.includes('libsql'));
	expect(foldersOf(withSql.filter(({path}) => path !== 'agents/opencode/transcripts/database'))).toEqual([
		'history',
	]);
});

test('only ui imports Ink or React', () => {
	expect(foldersOf(sourceFiles.filter(({packages}) => packages.some(name => /^(ink|react)/.test(name))))).toEqual([
		'ui',
	]);
});

test('one exported name has one meaning', () => {
	// Each command has a `run`, by which it is loaded.
	const all = sourceFiles.flatMap(({path, exports}) =>
		exports.filter(name => name !== 'run').map(name => ({name, path})),
	);
	const shared = [...groupBy(all, ({name}) => name)].filter(([, places]) => places.length > 1);
	expect(shared.map(([name, places]) => `${name}: ${places.map(({path}) => path).join(', ')}`)).toEqual([]);
});

test('the tests are in the folders of the source', () => {
	const tests = readdirSync(join(checkout, 'test'), {recursive: true}).filter(file => /\.test\.tsx?$/.test(file));
	expect(tests.filter(file => !existsSync(join(checkout, 'source', dirname(file))))).toEqual([]);
});

test("the built library loads nothing but Node's own modules, and no React", () => {
	const library = readFileSync(join(checkout, 'dist/index.js'), 'utf8');
	expect(library.match(/(?<=from ")[^"]+/g).filter(name => !name.startsWith('node:'))).toEqual([]);
	expect(library).not.toContain('node_modules');
});
