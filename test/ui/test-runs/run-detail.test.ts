import {test} from 'vitest';
import {openApp} from '../../support/app.js';
import {hookedAgent} from '../../support/hooked-agent.js';

const FILES = {
	'verify.sh': 'node --test\n',
	'price.test.js': `const {test} = require('node:test');
test('adds up', () => {});
test('ships free from 50', () => { throw new Error('pays'); });
`,
};

test("a script's failure behind a pipe is shown with its counts and its name", async () => {
	const {project, app} = await openApp({files: FILES});
	await hookedAgent(project).run('sh verify.sh 2>&1 | tail -60');
	app.press('2', ']', 'g');
	await app.waitFor('✖ tests: 1 failed, 1 passed', '$ sh verify.sh', '✖ ships free from 50  (price.test.js)');
	app.press('D');
	await app.waitFor('Review ─ this turn');
});
