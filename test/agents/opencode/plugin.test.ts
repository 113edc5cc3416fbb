import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {opencode} from '../../../source/agents/opencode/adapter.js';
import {shellWord} from '../../../source/system/shell-word.js';
import {testProject} from '../../support/project.js';

test('a message to the person shows once in a turn, and again in the next', async () => {
	const project = testProject({});
	const hook = `cat >/dev/null; echo ${shellWord(JSON.stringify({forPerson: 'Not checked.'}))}`;
	const text = opencode.settings.withHooks('', true);
	const path = join(project.base, 'plugin.mjs');
	writeFileSync(path, text.replace(/^const HOOK = .*/m, `const HOOK = ${JSON.stringify(hook)};`));
	const toasts = [];
	const client = {session: {get: async () => ({})}, tui: {showToast: async ({body}) => toasts.push(body.message)}};
	const hooks = await (await import(path)).Sidelight({client, directory: project.root});
	const prompt = () => hooks['chat.message']({sessionID: 'one'}, {message: {}, parts: []});

	await prompt();
	await hooks['tool.execute.after']({sessionID: 'one', tool: 'edit'}, {output: ''});
	expect(toasts).toEqual(['Not checked.']);
	await prompt();
	expect(toasts).toEqual(['Not checked.', 'Not checked.']);
});
