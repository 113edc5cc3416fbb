/** Edits that a file's declarations do not show, and edits that really stay in their file. */
import {expect, test} from 'vitest';
import {linkPackage, need, startServers} from '../../support/servers.js';

const TSCONFIG = JSON.stringify({
	compilerOptions: {
		strict: true,
		noEmit: true,
		module: 'preserve',
		lib: ['es2022'],
		types: [],
		allowJs: true,
		stripInternal: true,
	},
});

/** Name, then a module with `«before|after»` marked, then a user of it as `m` that only the edit breaks. */
const VISIBLE = [
	['an inferred return type', 'export function f() { return «1|"s"»; }', 'const n: number = m.f();'],
	['a private member', 'export class A { private x = «1|"s"»; }', "const n: number = new m.A()['x'];"],
	['a private method', 'export class A { private f() { return «1|"s"»; } }', "const n: number = new m.A()['f']();"],
	[
		'a constructor that types a member',
		'export class A { private x; constructor() { this.x = «1|"s"»; } }',
		"const n: number = new m.A()['x'];",
	],
	[
		'an @internal function',
		'/** @internal */\nexport function f() { return «1|"s"»; }',
		'const n: number = m.f();',
	],
	[
		'a helper behind a private member',
		'function h() { return «1|"s"»; }\nexport class A { private x = h(); }',
		"const n: number = new m.A()['x'];",
	],
	[
		'a helper behind an inferred type',
		'function h() { return «1|"s"»; }\nexport const f = () => h();',
		'const n: number = m.f();',
	],
	[
		'a type that is not exported',
		'type T = «number|string»;\nexport declare const t: T;',
		'const n: number = m.t;',
	],
	[
		'a literal that starts to widen',
		'export const x = Date.now() ? «"a" as const : "b" as const|"a" : "b"»;',
		'let y = m.x; export const f = (): "a" | "b" => y;',
	],
	[
		'an assertion that loses its annotation',
		'export const is«: (x: unknown) => asserts x|» = (x: unknown): asserts x => {};',
		'm.is(1);',
	],
	[
		'declarations that cannot be emitted',
		'export function f() { return new (class { private x = «1|"s"»; })(); }',
		"const n: number = m.f()['x'];",
	],
	[
		'an assignment that undoes a narrowing',
		'let s: string | undefined;\ns = "";\nexport const f = () => s;\nexport function g(): void { «|s = undefined;» }',
		'const s: string = m.f();',
	],
	['a property added to a function', 'export function f(): void {}\nf.n = «1|"s"»;', 'const n: number = m.f.n;'],
	['a swapped import', "import {«one|text» as v} from './values';\nexport const x = v;", 'const n: number = m.x;'],
	['an import that becomes type-only', "import «|type »{one} from './values';\nexport {one};", 'm.one;'],
	['the same after a comment', "import // why\n«|type »{one} from './values';\nexport {one};", 'm.one;'],
	['a name that hides a global', '«|type Date = string;»\nexport declare const d: Date;', 'm.d.getTime();'],
	[
		'JSDoc in JavaScript',
		'/** @returns {«number|string»} */\nexport function f() { return JSON.parse(""); }',
		'const n: number = m.f();',
		'.js',
	],
	['a renamed export', 'const a = 1, b = "s";\nexport {«a|b» as x};', 'const n: number = m.x;'],
	['a removed type', '«type Date = number;|»\nexport declare const d: Date;', 'const n: number = m.d;'],
	['a default export', 'export default «1|"s"»;', 'const n: number = m.default;'],
	['a dropped re-export', "«export * from './values';|export {};»", 'm.one;'],
	[
		'a check that moves',
		'declare const v: string | null;\n«if (!v) throw 1; export const s = v;|export const s = v; if (!v) throw 1;»',
		'm.s.length;',
	],
	['a namespace used whole', 'export const a = 1«, b = 2|»;', 'const k: keyof typeof m = "b";'],
	[
		'a value that narrows a written type',
		'const v: number | string = «1|"s"»;\nexport const x = v;',
		'const n: number = m.x;',
	],
	[
		'the same through typeof',
		'const v: number | string = «1|"s"»;\nexport type T = typeof v;',
		'const n: m.T = 1;',
	],
	[
		'a template that looks like a comment',
		`const n = «1|"s"»;\nexport const t = \`\n// \${n}\` as const;`,
		'const s: "\\n// 1" = m.t;',
	],
	...[
		['a private field', 'class A { private x = «1|"s"»; }'],
		['a private method', 'class A { private f() { return «1|"s"»; } private x = this.f(); }'],
		['a private parameter', 'class A { constructor(private x: «number|string» = null!) {} }'],
		["a base's private field", 'const v = «1|"s"»;\nclass B { private x = v; }\nclass A extends B {}'],
	].map(([name, declared]) => [
		`${name} of a class that is not exported`,
		`${declared}\nexport function make() { return new A(); }`,
		"const n: number = m.make()['x'];",
	]),
	...[
		['a declaration', 'const count = all.push(«1|"s"»);'],
		['a declaration with a written type', 'const count: number = all.unshift(«1|"s"»);'],
		['an assigned element', 'const first = (all[0] = «1|"s"»);'],
		['a default export', 'export default all.push(«1|"s"»);'],
		['a typed function that is called at once', '((): void => { all.push(«1|"s"»); })();'],
		['a static block', 'class A { static { all.push(«1|"s"»); } }'],
	].map(([name, statement]) => [
		`an array that evolves in ${name}`,
		`const all = [];\nall.push(1);\n${statement}\nexport const list = all;`,
		'const n: number[] = m.list;',
	]),
	[
		'a declaration with an effect that moves',
		'const all = [];\nall.push(1);\n«export const list = all; const n = all.push("s");|const n = all.push("s"); export const list = all;»',
		'const n: number[] = m.list;',
	],
	[
		'a property that is narrowed in a declaration',
		'declare const box: {v: number | string};\nconst set = (box.v = «1|"s"»);\nexport const v = box.v;',
		'const n: number = m.v;',
	],
	[
		'a property added to a function in a declaration',
		'export function f(): void {}\nconst set = (f.n = «1|"s"»);',
		'const n: number = m.f.n;',
	],
	[
		'an assertion in a declaration',
		'declare function is(x: unknown): asserts x;\ndeclare const v: string | null;\nconst one = (is(«v|1»), 1);\nexport const s = v;',
		'm.s.length;',
	],
	['JSON', '{"n": «1|"s"»}', 'const n: number = m.n;', '.json'],
];
/** The same, with a user that does not import the module. */
const GLOBAL = [
	['a script', 'const shared = «1|"s"»;', 'const n: number = shared;'],
	[
		'a global declaration',
		'export {};\ndeclare global { const added: «number|string»; }',
		'const n: number = added;',
	],
	[
		'an augmentation',
		"export {};\ndeclare module './values' { interface Box { n: «number|string» } }",
		"declare const b: import('./values').Box; const n: number = b.n;",
	],
	[
		'a global declaration with a comment',
		'export {};\ndeclare /* all */ global { const noted: «number|string»; }',
		'const n: number = noted;',
	],
	['a script that becomes a module', 'declare const loose: number;«|export {};»', 'loose;'],
];
const LOCAL = [
	['the body of a typed function', 'export function f(): number { «|const s: string = 1;» return 1; }'],
	[
		'a new import for a body',
		"import {one«|, text»} from './values';\nexport const x = one;\nexport function f(): void { «|text.no;» }",
	],
	['a private declaration', 'export const x = 1;\n«|const s: string = 1;»'],
	['the value behind a written type', 'export const f: () => void = () => { «|f.no;» };\nexport interface f {}'],
	['a method', 'export class A { private x = 1; f(): void { «|this.no;» } }'],
	['a body whose inferred type stays', 'export function f(n: number) { «|n.no;» return n + 1; }', 'bundled'],
];
const sides = text => [1, 2].map(side => text.replace(/«(.*?)\|(.*?)»/, `$${side}`));

export function describeShortcuts(version, otherFiles = {}) {
	function start(context, files) {
		const own = process.env[`SIDELIGHT_TYPESCRIPT_${version}`];
		need(context, `TypeScript ${version}`, version === 'bundled' || !!own);
		const values = 'export const one = 1, text = "s";\nexport interface Box {}\n';
		const prepare = project => own && linkPackage(project, 'node_modules/typescript', own);
		return startServers({'tsconfig.json': TSCONFIG, 'values.ts': values, ...otherFiles, ...files}, {prepare});
	}

	test('every edit that another file can see is seen by the same check', async context => {
		const cases = [...VISIBLE, ...GLOBAL].map(([name, module, use, extension = '.ts'], n) => ({
			name,
			path: `m${n}${extension}`,
			texts: sides(module),
			user: `user${n}.ts`,
			usage:
				n < VISIBLE.length
					? `import * as m from './m${n}${extension.replace('.ts', '')}';\n${use}`
					: `export {};\n${use}`,
		}));
		const files = cases.flatMap(({path, texts, user, usage}) => [
			[path, texts[0]],
			[user, usage],
		]);
		const {settled, after} = start(context, Object.fromEntries(files));
		expect(await settled()).toEqual([]);
		for (const {name, path, texts, user} of cases) {
			expect.soft(await after({[path]: texts[1]}), name).toContainEqual(expect.stringContaining(user));
			expect.soft(await after({[path]: texts[0]}), name).toEqual([]);
		}
	});

	test('a changed signature is followed by its name, along every kind of import', async context => {
		const users = {
			'named.ts': "import {g as h} from './alias';\nh();",
			'nested.ts': "import * as all from './barrel';\nall.inner.f();",
			'star.ts': "import {f} from './barrel';\nf();",
			'spread.ts': "import * as m from './m';\n({...m}).f();",
			'indexed.ts': "import * as m from './m';\nm['f']();",
			'dynamic.ts': "export {};\nimport('./m').then(m => m.f());",
			'typed.ts': "export declare const t: typeof import('./m').f;\nt();",
			'required.ts': "import m = require('./m');\nm.f();",
			'template.ts': "import * as m from './m';\nexport const t = `a $" + '{m.f()}`;',
			'shorthand.ts': "import {f} from './m';\n({f}).f();",
			'derived.ts': "import make from './wrap';\nmake().run();",
			'through-js.ts': "import {viaJs} from './relay';\nviaJs();",
		};
		const {settled, after, events} = start(context, {
			'm.ts': 'export function f(): void {}\nexport const other = 1;',
			'alias.ts': "import {f} from './m';\nexport {f as g};",
			'barrel.ts': "export * from './m';\nexport * as inner from './m';\nexport * as again from './barrel';",
			'wrap.ts':
				"import {inner} from './barrel';\nconst box = {run: inner.f};\nexport default function () { return box; }",
			'relay.js': "export {f as viaJs} from './m';",
			'bystander.ts':
				"import * as all from './barrel';\nimport {other} from './m';\nexport const f: string = all.inner.other + other;",
			...users,
		});
		await settled();
		events.length = 0;
		await after({'m.ts': 'export function f(_: 1): void {}\nexport const other = 1;'});
		const broken = events.filter(({diagnostics}) => diagnostics?.some(({severity}) => severity === 1));
		expect(broken.map(({path}) => path).sort()).toEqual(Object.keys(users).sort());
	});

	test('a change too wide to follow to its end still reaches the farthest file', async context => {
		const numbers = Array.from({length: 40}, (_, n) => n);
		const aliases = numbers.map(n => `export type T${n} = Base;`).join('\n');
		const {settled, after} = start(context, {
			'a.ts': `type Base = number;\n${aliases}`,
			...Object.fromEntries(numbers.map(n => [`b${n}.ts`, "export * from './a';"])),
			'c.ts': "export * from './b39';",
			'far.ts': "import type {T39} from './c'; export const x: T39 = 1;",
		});
		expect(await settled()).toEqual([]);
		expect(await after({'a.ts': `type Base = string;\n${aliases}`})).toEqual(['far.ts:1:44 2322']);
	});

	const NS = "import * as ns from './a';\n";
	/** Each hands the `T` of a.ts on as `ns.T`, in a way that a search of the text would miss. */
	const RELAYS = [
		`${NS}export {type ns};`,
		`${NS}export {ns as default, /* the */ ns};`,
		`${NS}export {\\u006es};`,
		`${NS}import whole = ns;\nexport {whole as ns};`,
		`${NS}namespace own { export type T = ns /* its */\n. T; }\nexport type {own as ns};`,
		"export * as ns from /* two\nlines */ './a';",
		"export * as ns from './\\u0061';",
	];

	test('a namespace that is handed on is followed, however that is written', async context => {
		const files = RELAYS.flatMap((relay, n) => [
			[`b${n}.ts`, relay],
			[`c${n}.ts`, `import type {ns} from './b${n}'; export const x: ns.T = 1;`],
		]);
		const {settled, after} = start(context, {'a.ts': 'export type T = number;', ...Object.fromEntries(files)});
		expect(await settled()).toEqual([]);
		expect(await after({'a.ts': 'export type T = string;'})).toEqual(RELAYS.map((_, n) => `c${n}.ts:1:44 2322`));
	});

	test('a new export is seen by each way of taking it, and by no other file', async context => {
		const users = {
			'member.ts': `${NS}ns\n.fresh;`,
			'escaped.ts': `${NS}ns.fr\\u0065sh;`,
			'escaped-name.ts': `${NS}\\u006es.fresh;`,
			'dollar.ts': "import * as $ from './a';\n$.fresh;",
			'after-wide-text.ts': `\ufeff${NS}'${'é😀'.repeat(20)}';[ns.fresh,0];`,
			'optional.ts': `${NS}ns?.fresh;`,
			'asserted.ts': `${NS}ns!.fresh;`,
			'spread.ts': `${NS}({...ns}).fresh;`,
			'keys.ts': `${NS}export const key: keyof typeof ns = 'fresh';`,
			'alias.ts': `${NS}import other = ns;\nother.fresh;`,
			'twice.ts': `${NS}import {/* new */ fresh as f} from './a';\nns.old + f;`,
			'commented.js': `// @ts-check\n${NS}/** @type {typeof ns.fresh} */\nexport let n;`,
		};
		const bystander = `${NS}export const s: string = ns.old; // use(ns)`;
		const {settled, after, events} = start(context, {
			'a.ts': 'export const old = 1;',
			'bystander.ts': bystander,
			...users,
		});
		const pathsOf = problems => problems.map(problem => problem.split(':')[0]);
		expect(pathsOf(await settled())).toEqual([...Object.keys(users), 'bystander.ts'].sort());
		events.length = 0;
		expect(pathsOf(await after({'a.ts': 'export const old = 1;\nexport const fresh = 2;'}))).toEqual([
			'bystander.ts',
		]);
		expect(events.map(({path}) => path)).not.toContain('bystander.ts');
	});

	test('an edit that stays in its file checks no other, from the first edit on', async context => {
		const cases = LOCAL.filter(([, , only = version]) => only === version);
		const files = cases.flatMap(([, module], n) => [
			[`m${n}.ts`, sides(module)[0]],
			[`user${n}.ts`, `import * as m from './m${n}';\nconst n: number = m;`],
		]);
		const {settled, after, events} = start(context, Object.fromEntries(files));
		await settled();
		for (const [n, [name, module]] of cases.entries()) {
			events.length = 0;
			await after({[`m${n}.ts`]: sides(module)[1]});
			expect
				.soft(
					events.map(({kind, path}) => path ?? kind),
					name,
				)
				.toEqual([`m${n}.ts`, 'checked']);
		}
	});

	test.for([
		['a string', 'export {n as "a.b"};', 'import {"a.b" as n} from "./m";'],
		['an empty string', 'export {n as ""};', 'import {"" as n} from "./m";'],
		['an escape', 'export const \\u0061b = n;', 'import {ab as n} from "./m";'],
		['an escape where it is used', 'export const ab = n;', 'import * as m from "./m"; const n = m.\\u0061b;'],
	])('an export that is named by %s is followed', async ([, exported, imported], context) => {
		const {settled, after} = start(context, {
			'm.ts': `const n = 1;\n${exported}`,
			'relay.ts': `${imported}\nexport const copy = n;`,
			'user.ts': "import {copy} from './relay';\nconst n: number = copy;",
		});
		expect(await settled()).toEqual([]);
		expect(await after({'m.ts': `const n = "s";\n${exported}`})).toEqual(['user.ts:2:7 2322']);
	});

	test.for(['export type {Foo};', 'export type {Foo as Bar};'])(
		'declarations need "%s" without naming it',
		async (line, context) => {
			const module = 'interface Foo {a: number}\nexport function make(): Foo { return {a: 1}; }\n';
			const {settled, after} = start(context, {
				'tsconfig.json': TSCONFIG.replace('"strict"', '"declaration":true,"strict"'),
				'm.ts': module + line,
				'user.ts': "import {make} from './m';\nexport const made = make();",
			});
			expect(await settled()).toEqual([]);
			expect(await after({'m.ts': module})).toEqual(['user.ts:2:14 4023']);
			expect(await after({'m.ts': module + line})).toEqual([]);
		},
	);

	test('a private name changes what a failed import is told', async context => {
		const {settled, after} = start(context, {
			'm.ts': 'export const a = 1;',
			'user.ts': "import {x} from './m';\nx;",
		});
		expect(await settled()).toEqual(['user.ts:1:9 2305']);
		expect(await after({'m.ts': 'export const a = 1;\nconst x = 1;'})).toEqual(['user.ts:1:9 2459']);
	});

	test.for(['../../m', 'linked'])(
		'an edit is followed through an installed package that imports "%s"',
		async (from, context) => {
			const {settled, after, project} = start(context, {
				'node_modules/relay/index.d.ts': `export {n} from '${from}';`,
				'm/index.ts': 'export const n = 1;',
				'user.ts': "import {n} from 'relay';\nexport const copy: number = n;",
			});
			linkPackage(project, 'node_modules/linked', project.path('m'));
			expect(await settled()).toEqual([]);
			expect(await after({'m/index.ts': 'export const n = "s";'})).toEqual(['user.ts:2:14 2322']);
		},
	);

	test('a name in a string, a comment or a property is no use of an import', async context => {
		const {settled, after, events} = start(context, {
			'm.ts': 'export const a = 1;',
			'user.ts': `import * as m from './m';\nexport const s: string = m.a, t = {m: '(m)' /* (m) */}, none = "" as const;`,
		});
		await settled();
		events.length = 0;
		await after({'m.ts': 'export const a = 1;\nexport const b = 1;'});
		expect(events.map(({path}) => path)).not.toContain('user.ts');
	});

	test('a module that declares globals passes on only what reaches them', async context => {
		const hub = (type, more = '') => `export type Added = ${type};\nexport const other = 1;\n${more}`;
		const adds =
			"import {type Added, other} from './hub';\ndeclare global { const added: Added }\nexport const own = other;\n";
		const {settled, after, events} = start(context, {
			'hub.ts': hub('number'),
			'adds.ts': adds,
			'user.ts': 'export const n: number = added;',
			'bystander.ts': 'export const s: string = 1;',
		});
		const old = await settled();
		events.length = 0;
		await after({'hub.ts': hub('number', 'export const fresh = 1;')});
		await after({'hub.ts': hub('number').replace('= 1', '= 2')});
		await after({'adds.ts': `${adds}export function f(): void {}\n`});
		expect(events.map(({path}) => path)).not.toContain('bystander.ts');
		expect(await after({'hub.ts': hub('string')})).toEqual([...old, 'user.ts:1:14 2322']);
	});

	test("an augmentation sees the augmented module's exports without importing them", async context => {
		const target = type => `export interface Box {}\nexport type Size = ${type};\n`;
		const {settled, after} = start(context, {
			'target.ts': target('number'),
			'adds.ts': "export {};\ndeclare module './target' { interface Box { size: Size } }",
			'user.ts': "import type {Box} from './target';\nexport const size = (box: Box): number => box.size;",
		});
		expect(await settled()).toEqual([]);
		expect(await after({'target.ts': target('string')})).toEqual(['user.ts:2:43 2322']);
	});
}
