import {test} from 'vitest';
import {expectAgreement, LIMIT, OPENED, repositoryFor} from '../../support/expect-agreement.js';
import {need} from '../../support/servers.js';
import {biome} from '../../support/tool-commands.js';

const WRONG = 'debugger;\n';
const rules = group => JSON.stringify({linter: {rules: group}});

const FILES = {
	'.gitignore': 'generated\nnode_modules\n',
	'biome.json': JSON.stringify({
		extends: ['preset/biome.json', './conf/base.json'],
		vcs: {enabled: true, clientKind: 'git', useIgnoreFile: true},
	}),
	'conf/base.json': rules({correctness: {noUnresolvedImports: 'error'}}),
	'node_modules/preset/package.json': '{"name": "preset", "exports": {"./biome.json": "./rules.json"}}',
	'node_modules/preset/rules.json': rules({suspicious: {noDoubleEquals: 'off'}}),
	'app/a.js': "import { n } from '../beside.js';\nexport const same = n == 1;\n",
	'app/generated/b.js': WRONG,
	'beside.js': 'export const n = 1;\n',
};

const CHANGES = [
	{what: 'a new source', path: 'app/new/c.js', to: WRONG},
	{what: 'a source beside the folder', path: 'beside.js', to: 'export const m = 1;\n'},
	{what: 'a source beside the folder deleted', path: 'beside.js', to: null},
	{what: 'an installed base config', path: 'node_modules/preset/rules.json', to: '{}'},
	{what: 'a base config that it refuses', path: 'conf/base.json', to: '{"nonsense": 1}'},
	{what: 'the ignore file', path: '.gitignore', to: 'node_modules\n'},
];

test.for([OPENED])(
	'Biome, opened at "%s", agrees with its command after each change to an input',
	LIMIT,
	async (opened, context) => {
		need(context, 'biome');
		await expectAgreement(repositoryFor('biome', FILES), {changes: CHANGES, reference: biome, opened});
	},
);
