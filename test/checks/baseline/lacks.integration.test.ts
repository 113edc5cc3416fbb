/** Packages, builds and checkers that arrive after the baseline. */
import {expect, test} from 'vitest';
import {sidelight, sidelightJson, startWatch} from '../../support/command.js';
import {repositoryFor} from '../../support/expect-agreement.js';
import {hookedAgent} from '../../support/hooked-agent.js';
import {writeFiles} from '../../support/scratch.js';
import {linkPackages} from '../../support/tool-packages.js';
import {addToConfig, PATIENT} from '../../support/user-config.js';
import {needPackages, tsconfig} from '../../support/web-project.js';

const MANIFEST = '{"scripts": {"build": "node build.js"}, "dependencies": {"dep": "1"}}';
const DECLARATION = 'export const amount: number;\n';
const INSTALL = {'node_modules/dep/index.d.ts': DECLARATION};
const BUILD = {'dist/index.d.ts': DECLARATION};

async function lacking(from) {
	const project = repositoryFor('typescript', {
		'.gitignore': 'node_modules\ndist\n',
		'package.json': MANIFEST,
		'tsconfig.json': tsconfig({lib: ['es5']}, {include: ['use']}),
		'use/a.ts': `import {amount} from '${from}';\namount.old();\n`,
		...(from !== 'dep' && INSTALL),
	});
	addToConfig(project, PATIENT);
	await startWatch(project);
	expect((await sidelightJson(project, ['check'])).status).toBe('incomplete');
	return project;
}

async function errorsIn(project) {
	const {problems} = await sidelightJson(project, ['check', '--all']);
	const errors = problems.filter(({severity}) => severity === 'error');
	return errors.map(({path, line, isNew}) => `${path}:${line} ${isNew ? 'new' : 'old'}`);
}

async function edit(project, path, addition) {
	project.write(path, project.read(path) + addition);
	await errorsIn(project);
}

test.for([
	['packages', 'dep', {...INSTALL, 'package-lock.json': '{}'}],
	['a build', '../dist', BUILD],
])(
	'with nothing edited, the errors that %s bring to light are old, and the agent hears of none',
	async ([, from, files]) => {
		const project = await lacking(from);
		const {told} = await hookedAgent(project).call('Bash', {command: 'make'}, () =>
			writeFiles(project.root, files),
		);
		expect(told).toBe('');
		expect(await errorsIn(project)).toEqual(['use/a.ts:2 old']);
	},
);

test.for([false, true])(
	"after an install, an edit's errors are new and the others old (restarted: %s)",
	async isRestarted => {
		const project = await lacking('dep');
		await edit(project, 'use/a.ts', "amount.fresh();\nexport const plain: number = '';\n");
		if (isRestarted) await sidelight(project, ['stop']);
		writeFiles(project.root, INSTALL);
		if (isRestarted) await startWatch(project);
		expect(await errorsIn(project)).toEqual(['use/a.ts:2 old', 'use/a.ts:3 new', 'use/a.ts:4 new']);
		const {problems} = await sidelightJson(project, ['check']);
		expect(problems.find(({line}) => line === 4).editId).toBe(1);
	},
);

test.for([
	['an install after an edit to the manifest', 'dep', 'package.json', INSTALL],
	['a build after an edit to a source', '../dist', 'use/a.ts', BUILD],
])('what shows with %s is new, since the edit may be its cause', async ([, from, edited, files]) => {
	const project = await lacking(from);
	await edit(project, edited, '\n');
	writeFiles(project.root, files);
	expect(await errorsIn(project)).toEqual(['use/a.ts:2 new']);
});

test('once the packages have arrived, what a change to them breaks is new', async () => {
	const project = await lacking('dep');
	writeFiles(project.root, {'node_modules/dep/index.d.ts': 'export const amount: {old(): void};\n'});
	expect(await errorsIn(project)).toEqual([]);
	writeFiles(project.root, INSTALL);
	expect(await errorsIn(project)).toEqual(['use/a.ts:2 new']);
});

test('the old errors of a linter that comes with an install are old', async context => {
	needPackages(context, 'eslint-9');
	const project = repositoryFor(['typescript', 'eslint'], {
		'.gitignore': 'node_modules\n',
		'package.json': '{"type": "module", "devDependencies": {"eslint": "9"}}',
		'tsconfig.json': tsconfig({allowJs: true, lib: ['es5']}),
		'eslint.config.js': "export default [{rules: {'no-debugger': 'error'}}];\n",
		'src/a.js': "import 'eslint';\ndebugger;\n",
	});
	await startWatch(project);
	await edit(project, 'src/a.js', 'debugger; // once more\n');
	linkPackages(project, 'eslint-9');
	expect(await errorsIn(project)).toEqual(['src/a.js:2 old', 'src/a.js:3 new']);
});
