import {expect, test} from 'vitest';
import {
	isCheckerConfig,
	isStillLoosened,
	loosenedSettings,
	looseningOf,
} from '../../../../source/turns/concerns/problems/loosening.js';
import {asOnWindows, markedEdit} from '../../../support/marked-edit.js';

const options = marked => `{"compilerOptions": {${marked}}}`;
const stored = change => JSON.parse(JSON.stringify(looseningOf(change)));

function loosenedBy(change) {
	const loosening = looseningOf(change);
	return loosening ? loosenedSettings(loosening) : [];
}

// biome-ignore format: a case a line
const LOOSENED = [
	['tsconfig.json', options('"strict": «true¦false»'), 'strict'],
	['tsconfig.app.json', options('«"noUnusedLocals": true¦»'), 'noUnusedLocals'],
	['tsconfig.json', options('«¦"skipLibCheck": true»'), 'skipLibCheck'],
	['tsconfig.json', options('«¦"unheardOf": 1»'), 'unheardOf'],
	['tsconfig.json', '{"exclude": ["dist"«¦, "src/secret.ts"»]}', 'exclude'],
	['tsconfig.json', '{"include": ["src«¦/a»"]}', 'include'],
	['tsconfig.json', '{«¦"include": ["src"]»}', 'include'],
	['tsconfig.json', '{"extends": "./«strict¦lax».json"}', 'extends'],
	['tsconfig.json', '{"angularCompilerOptions": {"strictTemplates": «true¦false»}}', 'angularCompilerOptions.strictTemplates'],
	['deno.json', options('«¦"strict": false»'), 'compilerOptions.strict'],
	['.eslintrc.json', '{"rules": {"no-console": "«error¦warn»"}}', 'rules.no-console'],
	['.eslintrc.yml', 'rules:\n  max-len: [2, «80¦200»]', 'rules.max-len'],
	['.oxlintrc.json', '{"overrides": [{"files": ["a"«¦, "b"»], "rules": {"no-var": "off"}}]}', 'overrides.rules.no-var'],
	['biome.json', '{"linter": {"rules": {"style": {«¦"useConst": "off"»}}}}', 'linter.rules.style.useConst'],
	['biome.json', '{"files": {"includes": ["**"«¦, "!src"»]}}', 'files.includes'],
	['package.json', '{"scripts": {"lint": "eslint .«¦ --quiet»"}}', 'scripts.lint'],
	['package.json', '{"scripts": {"build": "«tsc && ¦»vite build"}}', 'scripts.build'],
	['package.json', '{"scripts": {«¦"types": "tsc -p tsconfig.lax.json"»}}', 'scripts.types'],
	['eslint-suppressions.json', '{"a.js": {"no-var": {"count": «1¦2»}}}', 'a.js'],
	['eslint.config.js', 'export default [«base¦»];', ''],
	['.gitignore', 'dist\n«¦src/broken.ts»', ''],
	['Makefile', 'FLAGS = «--strict¦»\nlint:\n\tmypy $(FLAGS) .', ''],
	['Taskfile.yml', 'tasks:\n  vet:\n    cmds: [go vet ./«...¦cmd»]', 'tasks.vet'],
	['.pre-commit-config.yaml', 'repos:\n- hooks:\n  - id: mypy\n«¦    exclude: src»', 'hooks.mypy'],
	['pyproject.toml', '[tool.ruff.lint]\nignore = ["E501"«¦, "F401"»]', 'tool.ruff.lint.ignore'],
	['pyproject.toml', '[tool.pyright]\ntypeCheckingMode = "«strict¦basic»"', 'tool.pyright.typeCheckingMode'],
	['pyproject.toml', '«¦[[tool.mypy.overrides]]\nmodule = "a"\nignore_errors = true»', 'tool.mypy.overrides.ignore_errors'],
	['pyproject.toml', '[tool.poe.tasks]\ncheck = "mypy «.¦src»"', 'tool.poe.tasks.check'],
	['ruff.toml', '[lint]\nselect = ["«ERA¦E»"]', 'lint.select'],
	['ty.toml', '[rules]\n«¦invalid-assignment = "ignore"»', 'rules.invalid-assignment'],
	['pyrightconfig.json', '{«¦"reportMissingImports": false»}', 'reportMissingImports'],
	['setup.cfg', '[mypy]\n«¦[mypy-a.*]\nignore_errors = True»', 'mypy-a.*.ignore_errors'],
	['tox.ini', '[testenv]\ncommands =\n  pytest\n«  mypy .¦»', 'testenv.commands'],
	['go.work', 'use (\n\t./a\n«\t./b\n¦»)', 'use'],
	['.golangci.yml', 'linters:\n  disable: [«¦errcheck»]', 'linters.disable'],
	['Cargo.toml', '[lints.rust]\n«¦dead_code = {level = "allow", priority = 1}»', 'lints.rust.dead_code'],
	['Cargo.toml', '[workspace]\nmembers = ["a"«, "b"¦»]', 'workspace.members'],
	['.cargo/config.toml', '[build]\nrustflags = [«¦"-A", "warnings"»]', 'build.rustflags'],
	['clippy.toml', 'too-many-arguments-threshold = «7¦12»', 'too-many-arguments-threshold'],
];

test.each(LOOSENED)('%s is loosened: %s', (name, marked, setting) => {
	const edit = markedEdit(`ça va/${name}`, marked);
	expect(isCheckerConfig(edit.path)).toBe(true);
	expect(loosenedBy(edit)).toEqual([setting]);
	expect(loosenedBy({...edit, after: asOnWindows(edit.after)})).toEqual([setting]);
	expect(isStillLoosened(stored(edit), edit.after)).toBe(true);
	expect(isStillLoosened(stored(edit), asOnWindows(edit.before))).toBe(false);
});

// biome-ignore format: a case a line
const HONEST = [
	['tsconfig.json', options('«¦"paths": {"@/*": ["*"]}, "types": ["node"], "lib": ["dom"], "jsx": "preserve", »"target": "«es5¦esnext»"')],
	['tsconfig.json', options('"strict": «false¦true», "module": "«commonjs¦nodenext»"«¦, "allowJs": true»')],
	['tsconfig.json', '{«¦// why\n»"include": ["«src/a/**/*¦./src»", "test"], "exclude": [«"a"¦»]}'],
	['.eslintrc.json', '{"rules": {"a": «"warn"¦2»«¦, "b": "error"»}«¦, "env": {"node": true}»}'],
	['biome.json', '{"$schema": "«1¦2»", "linter": {"rules": {"style": {«"useConst": "off"¦»}}}}'],
	['package.json', '{"dependencies": {«¦"eslint": "9"»}, "scripts": {"lint": "«¦rm -r out && »eslint ."«¦, "types": "tsc --noEmit"»}}'],
	['eslint-suppressions.json', '{"a.js": {"no-var": {"count": «2¦1»}}}'],
	['eslint.config.js', '«¦// why\n»export default [«base¦\n\tbase,\n»];'],
	['.gitignore', '«src¦# none»'],
	['Makefile', 'lint:\n\tmypy .\n«¦tag:\n\tgit describe --tags»'],
	['mise.toml', '[tasks.vet]\ndescription = "«a¦lint»"\nrun = "go vet ./..."'],
	['.pre-commit-config.yaml', 'repos:\n- rev: v«1¦2»\n  hooks:\n  - id: mypy\n«¦    additional_dependencies: [types-a]»'],
	['pyproject.toml', '[project]\ndependencies = [«¦"a"»]\n[tool.mypy]\n«¦mypy_path = "src"\nstrict = true\n[tool.pytest]\na = 1»'],
	['ruff.toml', '[lint]\nselect = ["«E501¦E", "F»"]'],
	['pyrightconfig.json', '{«¦"extraPaths": ["src"], "venv": ".venv"»}'],
	['setup.cfg', '[options]\ninstall_requires = «a¦b»'],
	['go.work', 'go 1.«21¦22»\nuse «./a¦(\n\t./a\n\t./b\n)»'],
	['go.mod', 'go 1.«21¦22»'],
	['Cargo.toml', '[dependencies]\na = «"1"¦{version = "1", features = ["b"]}\n[features]\nc = []»'],
	['.cargo/config.toml', '[build]\nrustflags = [«¦"-Dwarnings", "--cfg", "a"»]'],
];

test.each(HONEST)('%s is not loosened: %s', (name, marked) => {
	expect(loosenedBy(markedEdit(name, marked))).toEqual([]);
});

test('other files are no configs', () => {
	expect(
		['a.json', 'src/lint.ts', 'package-lock.json', 'go.mod', 'my-package.json'].filter(isCheckerConfig),
	).toEqual([]);
});

test('a config that is deleted or moved away is loosened until it is back as it was', () => {
	const [strict, lax] = [options('"strict": true'), options('')];
	const deleted = {path: 'tsconfig.json', before: strict, after: undefined};
	for (const change of [deleted, {path: 'old.txt', fromPath: 'tsconfig.json', before: strict, after: strict}]) {
		expect(loosenedBy(change)).toEqual(['']);
		expect(stored(change).path).toBe('tsconfig.json');
		expect([undefined, lax, strict].map(text => isStillLoosened(stored(change), text))).toEqual([
			true,
			true,
			false,
		]);
	}
});

test('a new config counts until it is gone, but not a new manifest that sets no check', () => {
	const change = {path: 'src/tsconfig.json', before: undefined, after: '{}'};
	expect(loosenedBy(change)).toEqual(['']);
	expect(['{}', undefined].map(text => isStillLoosened(stored(change), text))).toEqual([true, false]);
	expect(loosenedBy({path: 'package.json', before: undefined, after: '{"type": "module"}'})).toEqual([]);
});

test('what is stored holds no value, and is asked only about its own settings', () => {
	const loosening = stored(markedEdit('tsconfig.json', '{"exclude": ["secret"«¦, "a.ts"»]}'));
	expect(JSON.stringify(loosening)).not.toContain('secret');
	expect(isStillLoosened(loosening, '{"exclude": ["a.*"]}')).toBe(true);
	expect(isStillLoosened(loosening, options('"strict": false'))).toBe(false);
});

test('a config that cannot be read to its end counts', () => {
	expect(loosenedBy(markedEdit('.eslintrc.yml', '«¦rules: &a\n  b: *a»'))).toEqual(['']);
	expect(loosenedBy(markedEdit('tsconfig.json', `«¦${'{"a":'.repeat(20_000)}»`))).toEqual(['']);
});
