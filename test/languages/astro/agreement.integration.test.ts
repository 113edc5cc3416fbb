import {test} from 'vitest';
import {LIMIT} from '../../support/expect-agreement.js';
import {expectFrameworkAgreement} from '../../support/web-agreement.js';
import {astroCheck} from '../../support/web-commands.js';

test('astro agrees with its command after each change to an input', LIMIT, context =>
	expectFrameworkAgreement(context, {
		name: 'astro',
		part: 'astro',
		component: script => `---\n${script}\n---\n`,
		reference: astroCheck('--noSync'),
	}),
);
