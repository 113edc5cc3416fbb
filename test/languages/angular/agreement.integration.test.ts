import {test} from 'vitest';
import {ANGULAR_WORKSPACE, component} from '../../support/angular-app.js';
import {expectAgreement, LIMIT} from '../../support/expect-agreement.js';
import {rounds} from '../../support/rounds.js';
import {projectWith} from '../../support/web-agreement.js';
import {ngc, placeOf} from '../../support/web-commands.js';

const FILES = {
	...ANGULAR_WORKSPACE,
	'src/generated/item.ts': 'export interface Item {price: number}\n',
	'src/generated/list.html': '<app-line [amount]="item.price" />\n{{ total.toFixed() }}\n',
	'node_modules/installed/index.d.ts': 'export declare const total: number;\n',
	'src/line.ts': component(
		'Line',
		"template: '{{ amount().toFixed() }} {{ note.length }}'",
		"amount = input(0); note = '';",
	),
	'src/list.ts': component(
		'List',
		"templateUrl: './generated/list.html', imports: [Line]",
		'item!: Item; total = total;',
		"import {total} from 'installed'; import type {Item} from './generated/item'; import {Line} from './line';",
	),
};

const swap = (what, path, from, to) => ({what, path, to: text => text.replace(from, to)});
const CHANGES = [
	swap('a type that only a template uses', 'src/generated/item.ts', 'price', 'cost'),
	swap('an extended diagnostic in an ignored template', 'src/generated/list.html', 'price', 'price ?? 0'),
	swap("a child's selector", 'src/line.ts', 'app-line', 'app-row'),
	swap("an error that only the build's config gives", 'src/line.ts', "note = '';", "note = ''; f(a: 1) {}"),
	{what: 'a deleted template', path: 'src/generated/list.html', to: null},
	swap('a field that an inline template uses', 'src/line.ts', 'note =', 'remark ='),
	swap('a template that cannot be parsed', 'src/generated/list.html', '{{', '</p>{{'),
	swap('an installed package', 'node_modules/installed/index.d.ts', 'number', 'string'),
	swap('an option of the compiler', 'tsconfig.json', '"strictTemplates":true', '"strictTemplates":false'),
	{what: 'a new component', path: 'src/new/new.ts', to: component('New', "template: '<app-none />'")},
];

test('Angular agrees with ngc after each change to an input', LIMIT, context => {
	const project = projectWith(context, ['angular', 'typescript'], 'angular', FILES);
	const changes = CHANGES.slice(0, rounds(4, CHANGES.length));
	return expectAgreement(project, {changes, reference: ngc('tsconfig.app.json'), place: placeOf});
});
