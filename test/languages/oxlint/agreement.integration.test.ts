import {test} from 'vitest';
import {expectAgreement, LIMIT, OPENED} from '../../support/expect-agreement.js';
import {projectWith} from '../../support/web-agreement.js';
import {oxlint, placeOf} from '../../support/web-commands.js';

test('oxlint agrees with its command after each change to an input', LIMIT, async context => {
	const project = projectWith(context, 'oxlint', 'web', {
		'.gitignore': 'generated\nnode_modules\n',
		'.oxlintrc.json':
			'{"extends": ["./generated/base.json"], "categories": {"correctness": "off"}, "plugins": ["import"]}',
		'generated/base.json': '{"rules": {"no-debugger": "error", "import/default": "error"}}',
		'app/a.js': "import n from './b.js';\nconsole.log(n == 1);\n",
		'app/b.js': 'export default 1;\n',
		'app/generated/c.js': 'debugger;\n',
	});
	const changes = [
		{what: 'an imported source', path: 'app/b.js', to: 'export const n = 1;\n'},
		{what: 'a base config', path: 'generated/base.json', to: '{"rules": {"eqeqeq": "error"}}'},
		{what: 'a nested config', path: 'app/.oxlintrc.json', to: '{"rules": {"no-console": "error"}}'},
		{what: 'the ignore file', path: '.gitignore', to: 'node_modules\n'},
	];
	await expectAgreement(project, {changes, reference: oxlint(), opened: OPENED, place: placeOf});
});
