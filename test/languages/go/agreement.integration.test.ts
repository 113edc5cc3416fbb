import {test} from 'vitest';
import {expectAgreement, LIMIT, OPENED, repositoryFor} from '../../support/expect-agreement.js';
import {linkPackage, need} from '../../support/servers.js';
import {go} from '../../support/tool-commands.js';

const [int, string] = ['1', '""'].map(value => name => `package ${name}\n\nvar N = ${value}\n`);
const USED = [
	'shop/app/own',
	'shop/app/sub',
	'shop/app/generated',
	'shop/app/linked',
	'shop/beside',
	'example.org/dep',
];
const nameOf = path => path.split('/').at(-1);

const FILES = {
	'.gitignore': 'generated\n*.out\n',
	'go.mod': 'module shop\n\ngo 1.21\n\nrequire example.org/dep v1.0.0\n\nreplace example.org/dep => ../dep\n',
	'../dep/go.mod': 'module example.org/dep\n\ngo 1.21\n',
	'../dep/dep.go': int('dep'),
	'app/user.go': `package app\n\n${USED.map(path => `import "${path}"\n`).join('')}\n${USED.map(path => `var _ int = ${nameOf(path)}.N\n`).join('')}`,
	'app/embeds/e.go':
		'package embeds\n\nimport "embed"\n\n//go:embed query.sql\nvar Q string\n\n//go:embed web/*.out\nvar W embed.FS\n',
	'app/embeds/query.sql': '',
	'app/embeds/web/page.out': '',
	'app/own/own.go': int('own'),
	'app/own/rare.go': `//go:build rare\n\npackage own\n\nvar M int = ""\n`,
	'app/sub/sub.go': int('sub'),
	'app/generated/api.go': int('generated'),
	'beside/beside.go': int('beside'),
	'../outside/int.go': int('linked'),
	'../outside/string.go': string('linked'),
};

const CHANGES = [
	{what: 'a source in a nested repository', path: 'app/sub/sub.go', to: string('sub')},
	{what: 'a new package', path: 'app/new/new.go', to: 'package new\n\nvar N int = ""\n'},
	{what: 'a new test', path: 'app/own/own_test.go', to: 'package own\n\nvar T string = N\n'},
	{what: 'an ignored package deleted', path: 'app/generated', to: null},
	{what: 'a package beside the folder', path: 'beside/beside.go', to: string('beside')},
	{what: 'an error beside the folder', path: 'beside/beside.go', to: text => `${text}var M int = ""\n`},
	{what: 'a package beside the folder deleted', path: 'beside', to: null},
	{what: 'a file behind a link', path: '../outside/int.go', to: string('linked')},
	{what: 'a link that leads elsewhere', path: 'app/linked/l.go', to: {link: '../../../outside/string.go'}},
	{what: 'a replaced module', path: '../dep/dep.go', to: string('dep')},
	{what: 'a replaced module deleted', path: '../dep', to: null},
	{what: 'an embedded file deleted', path: 'app/embeds/query.sql', to: null},
	{what: 'an embedded folder deleted', path: 'app/embeds/web', to: null},
	{what: 'a constraint removed', path: 'app/own/rare.go', to: text => text.replace('//go:build rare', '')},
	{what: 'a constraint added', path: 'app/sub/sub.go', to: text => `//go:build rare\n\n${text}`},
	{what: 'the name of the module', path: 'go.mod', to: text => text.replace('shop', 'store')},
	{what: 'a broken go.mod', path: 'go.mod', to: text => `${text}nonsense\n`},
];

test.for([OPENED])(
	'gopls, opened at "%s", agrees with go after each change to an input',
	LIMIT,
	async (opened, context) => {
		need(context, 'gopls');
		const project = repositoryFor('gopls', FILES, ['app/sub']);
		linkPackage(project, 'app/linked/l.go', '../../../outside/int.go');
		await expectAgreement(project, {changes: CHANGES, reference: go, opened, stopsEarly: true});
	},
);

// Nothing here imports the standard library, which would have to be compiled first.
const VETTED = {
	'go.mod': 'module shop\n\ngo 1.22\n',
	'beside/beside.go': "package beside\n\nvar N = 'a'\n",
	'app/own/own.go': 'package own\n\nfunc Check(a int) bool { return a == 1 }\n',
	'app/user.go': `package app

import "shop/app/own"
import "shop/beside"

var Letter = string(beside.N)
var Checked = own.Check(1)

// Only the whole of vet finds this.
func Same(a int) { a = a }
`,
};

const VET_CHANGES = [
	{what: 'a body in an imported package', path: 'app/own/own.go', to: text => text.replace('1', '1 || a == 1')},
	{what: 'a type beside the folder', path: 'beside/beside.go', to: 'package beside\n\nvar N = 1\n'},
	{what: 'a new package', path: 'app/new/new.go', to: 'package new\n\nfunc F() bool { return F == nil }\n'},
	{what: 'a compile error', path: 'app/own/own.go', to: text => text.replace('1', '""')},
	{what: 'an import that is not there', path: 'app/new/new.go', to: 'package new\n\nimport _ "shop/none"\n'},
];

test.for([OPENED])(
	'go vet, opened at "%s", agrees with go test after each change',
	LIMIT,
	async (opened, context) => {
		need(context, 'gopls');
		const reference = (project, cwd) => go(project, cwd, []);
		await expectAgreement(repositoryFor(['gopls', 'go-vet'], VETTED), {changes: VET_CHANGES, reference, opened});
	},
);
