import {execFileSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {expect, test} from 'vitest';
import {openApp} from '../../support/app.js';
import {BROKEN_CALL, PRICE, SHOP} from '../../support/shop.js';

test('a signature changed with sed breaks a caller; z takes it back byte for byte, and Z redoes it', async () => {
	const original = Buffer.from(`\ufeff// Prix en €\r\n${PRICE.replaceAll('\n', '\r\n')}`);
	const {project, app} = await openApp({
		files: {...SHOP, 'src/price.ts': original},
		columns: 160,
		env: {CI: 'true'},
	});
	execFileSync('sed', ['-i.bak', 's/sum: number/sum: number, _rate: number/', project.path('src/price.ts')]);
	await app.waitFor(
		'cart.ts:',
		BROKEN_CALL,
		'export const cart = total(3);',
		'~~~~~',
		/Since edit #\d to src\/price.ts/,
	);

	app.press('z');
	await app.waitFor('This edit', 'change src/price.ts');
	app.press('enter');
	await app.waitFor('Restored src/price.ts', 'No new problems');
	expect(readFileSync(project.path('src/price.ts'))).toEqual(original);

	app.press('Z\r');
	await app.waitFor('Redone', BROKEN_CALL, 'by you or another program');
});
