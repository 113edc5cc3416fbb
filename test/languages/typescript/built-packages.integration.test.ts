/** A linked package whose users see its built declarations, while its source moves on. */
import {execFileSync} from 'node:child_process';
import {describe, expect, test} from 'vitest';
import {sidelightJson, startWatch} from '../../support/command.js';
import {nativeTsc} from '../../support/differential.js';
import {testProject} from '../../support/project.js';
import {linkPackage, need} from '../../support/servers.js';

const [NUMBER, STRING] = ['1', '""'].map(value => `export const make = () => ${value};\n`);
const config = options =>
	JSON.stringify({
		compilerOptions: {strict: true, module: 'preserve', lib: ['es5'], types: [], ...options},
		include: ['src'],
	});
const BUILDS = {declaration: true, emitDeclarationOnly: true, rootDir: 'src', outDir: 'dist'};
const manifest = (name, dependencies) => JSON.stringify({name, types: 'dist/index.d.ts', dependencies});

const FILES = {
	'.gitignore': 'dist\nnode_modules\n',
	'db/package.json': manifest('db'),
	'db/tsconfig.json': config({...BUILDS, declarationMap: true}),
	'db/src/index.ts': "export * from './make';\n",
	'db/src/make.ts': NUMBER,
	'api/package.json': manifest('api', {db: '*'}),
	'api/tsconfig.json': config(BUILDS),
	'api/src/index.ts': "import {make} from 'db';\nexport const made = make();\n",
	'app/package.json': '{"name": "app"}',
	'app/tsconfig.json': config({noEmit: true}),
	'app/src/user.ts': "import {made} from 'api';\nexport const n: number = made;\n",
};

function monorepo(context, version, opened = '') {
	const own = process.env[`SIDELIGHT_TYPESCRIPT_${version}`];
	need(context, `TypeScript ${version}`, version === 'bundled' || !!own);
	const project = testProject(FILES);
	execFileSync('git', ['init', '-q'], {cwd: project.root});
	if (own) linkPackage(project, 'node_modules/typescript', own);
	for (const name of ['db', 'api']) linkPackage(project, `node_modules/${name}`, `../${name}`);
	const build = () => {
		for (const name of ['db', 'api']) execFileSync(nativeTsc, ['--project', project.path(name)]);
	};
	build();
	const cwd = project.path(opened);
	async function verdict() {
		const {status, problems, unchecked} = await sidelightJson(project, ['check', '--all'], {cwd});
		const found = problems.map(({path, code}) => `${path.split('/').at(-1)} ${code}`);
		return [status, ...found, ...unchecked.map(({reason}) => reason)].join('; ');
	}
	return {project, build, verdict, watch: () => startWatch(project, {cwd})};
}

describe.for([
	['bundled', ''],
	['bundled', 'app'],
	['5', ''],
	['6', 'app'],
])('TypeScript %s, opened at "%s"', ([version, opened]) => {
	test('checks users against the source, through a chain of builds', async context => {
		const {project, build, verdict, watch} = monorepo(context, version, opened);
		const built = project.read('api/dist/index.d.ts');
		const running = await watch();
		for (const [text, expected] of [
			[STRING, 'problems; user.ts 2322'],
			[NUMBER, 'clean'],
			[STRING, 'problems; user.ts 2322'],
		]) {
			project.write('db/src/make.ts', text);
			expect(await verdict()).toBe(expected);
		}
		expect(project.read('api/dist/index.d.ts')).toBe(built);
		build();
		expect(await verdict()).toBe('problems; user.ts 2322');
		project.write('db/src/make.ts', NUMBER);
		expect(await verdict()).toBe('clean');
		await running.stop('SIGTERM');
		expect(await verdict()).toBe('clean');
	});

	test('follows all that the declarations of a stale package are inferred from', async context => {
		const {project, verdict, watch} = monorepo(context, version, opened);
		await watch();
		const source = "import {make} from 'db';\nimport {pick} from './pick';\nexport const made = pick(make());\n";
		const [same, text] = ['T', 'string'].map(result => `export declare function pick<T>(value: T): ${result};\n`);
		const [built, changed] = ['number', 'string'].map(result => `export declare const make: () => ${result};\n`);
		project.write('api/src/pick.d.ts', same);
		project.write('api/src/index.ts', source);
		expect(await verdict()).toBe('clean');
		for (const [path, content, expected] of [
			['db/dist/make.d.ts', changed, 'problems; user.ts 2322'],
			['db/dist/make.d.ts', built, 'clean'],
			['api/src/pick.d.ts', text, 'problems; user.ts 2322'],
			['api/src/pick.d.ts', same, 'clean'],
		]) {
			project.write(path, content);
			expect([path, await verdict()]).toEqual([path, expected]);
		}
	});

	test('names a package whose build it cannot stand in for, until it is built', async context => {
		const {project, build, verdict, watch} = monorepo(context, version, opened);
		await watch();
		project.write('api/src/more.ts', 'export const more = 1;\n');
		project.write('api/src/index.ts', `${FILES['api/src/index.ts']}export * from './more';\n`);
		expect(await verdict()).toBe('incomplete; the users of api rest on a stale build of it; build api again');
		build();
		expect(await verdict()).toBe('clean');
	});
});

test('a TypeScript that gives no declarations names the stale packages', async context => {
	const {project, verdict, watch} = monorepo(context, '7');
	await watch();
	expect(await verdict()).toBe('clean');
	project.write('api/src/index.ts', 'export const made = "";\n');
	expect(await verdict()).toMatch(/^incomplete; the users of api rest on a stale build/);
});

test("a break through a build is traced to the source's edit", async context => {
	const {project, watch} = monorepo(context, 'bundled');
	await watch();
	project.write('db/src/make.ts', STRING);
	const {problems} = await sidelightJson(project, ['check']);
	const [edit] = await sidelightJson(project, ['log']);
	expect(problems).toMatchObject([{path: 'app/src/user.ts', editId: edit.id}]);
});

test('a user that a script compiles with flags is checked against the source too', async context => {
	const {project, verdict, watch} = monorepo(context, '5');
	project.write('app/package.json', '{"scripts": {"types": "tsc --skipLibCheck"}}');
	await watch();
	project.write('db/src/make.ts', STRING);
	expect(await verdict()).toBe('problems; user.ts 2322');
	project.write('db/src/make.ts', NUMBER);
	expect(await verdict()).toBe('clean');
});
