import {test} from 'vitest';
import {LIMIT} from '../../support/expect-agreement.js';
import {expectFrameworkAgreement} from '../../support/web-agreement.js';
import {svelteCheck} from '../../support/web-commands.js';

test('svelte agrees with its command after each change to an input', LIMIT, context =>
	expectFrameworkAgreement(context, {
		name: 'svelte',
		part: 'web',
		component: script => `<script lang="ts">\n${script}\n</script>\n`,
		reference: svelteCheck('--tsconfig', 'tsconfig.json'),
	}),
);
