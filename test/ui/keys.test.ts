import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {keysPage} from '../../docs/keys-page.js';
import {bindings, bindingsIn, HINTS} from '../../source/ui/keys.js';
import {checkout} from '../support/scratch.js';

test('a key stands for one action, and an action is declared once', () => {
	for (const names of [bindings.flatMap(({keys}) => keys), bindings.map(({action}) => action)])
		expect(names).toEqual([...new Set(names)]);
});

test('the footer offers only what has a key there', () => {
	for (const [scope, hints] of Object.entries(HINTS)) {
		const keyed = bindingsIn(scope, true).filter(({keys}) => keys.length > 0);
		expect(keyed.map(({action}) => action)).toEqual(expect.arrayContaining(Object.keys(hints)));
	}
});

test('docs/keys.md is what "npm run docs" makes', () => {
	expect(readFileSync(join(checkout, 'docs/keys.md'), 'utf8')).toBe(keysPage());
});
