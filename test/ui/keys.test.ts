import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {keysPage} from '../../docs/keys-page.js';
import {bindings} from '../../source/ui/keys.js';
import {checkout} from '../support/scratch.js';

test('no key is bound twice in one scope', () => {
	const bound = bindings.flatMap(({scope, keys}) => keys.map(key => `${scope} ${key}`));
	expect(bound).toEqual([...new Set(bound)]);
});

test('docs/keys.md is what "npm run docs" makes', () => {
	expect(readFileSync(join(checkout, 'docs/keys.md'), 'utf8')).toBe(keysPage());
});
