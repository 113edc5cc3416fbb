import {expect, test} from 'vitest';
import {sidelight} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {committed} from '../support/repository.js';
import {BROKEN_CALL, BROKEN_PRICE, PRICE, SHOP} from '../support/shop.js';
import {PATIENT, writeConfig} from '../support/user-config.js';

test('after init alone, an agent hears what it broke, and that the person has taken its turn back', async () => {
	const project = committed(testProject(SHOP));
	writeConfig(project, PATIENT);
	await sidelight(project, ['init']);
	const agent = hookedAgent(project, {starts: true});
	await agent.hook('UserPromptSubmit', {prompt: 'Add a rate.'});
	expect((await agent.write('src/price.ts', BROKEN_PRICE)).told).toContain(`cart.ts:\n  ${BROKEN_CALL}`);
	await sidelight(project, ['undo', '--turn']);
	expect(project.read('src/price.ts')).toBe(PRICE);
	expect(await agent.hook('UserPromptSubmit', {prompt: 'Go on.'})).toContain('undid changes in src/price.ts');
});
