import {expect, test} from 'vitest';
import {isOlder} from '../../source/system/version.js';

test('versions are ordered as npm orders them', () => {
	const versions = ['0.2.0', '0.3.0-beta.1', '0.3.0-beta.10', '0.3.0', '0.10.0'];
	for (const [at, version] of versions.entries())
		expect(versions.filter(other => isOlder(other, version))).toEqual(versions.slice(0, at));
});
