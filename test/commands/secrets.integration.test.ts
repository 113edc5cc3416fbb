import {expect, test} from 'vitest';
import {sidelight, sidelightJson} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {committed} from '../support/repository.js';
import {SHOP} from '../support/shop.js';
import {storedBytes} from '../support/stored-bytes.js';
import {PATIENT, writeConfig} from '../support/user-config.js';

const SECRET = 'made-up-secret';

function started(files) {
	const project = committed(testProject({'.gitignore': '.env\nlocal/\n', 'a.txt': 'a\n', ...files}));
	writeConfig(project, PATIENT);
	return {project, agent: hookedAgent(project, {starts: true})};
}

test.each(['running', 'stopped'])(
	'forget erases the commands, test runs and problems that quote a file, with an instance %s',
	async state => {
		const {project, agent} = started({
			...SHOP,
			'src/key.ts': "export const key = 'none';\n",
			'src/use.ts': "import {key} from './key';\nexport const same: 'none' = key;\n",
		});
		await agent.run(`echo "export const key = '${SECRET}';" > src/key.ts && echo b > a.txt`);
		await agent.run(`KEY=${SECRET} node --test`);
		await agent.run('echo more > a.txt; node --test; cat src/key.ts');
		expect(JSON.stringify(await sidelightJson(project, ['check']))).toContain(SECRET);
		await agent.run('git checkout src/key.ts');
		if (state === 'stopped') await sidelight(project, ['stop']);
		expect(storedBytes(project).includes(SECRET)).toBe(true);
		await sidelight(project, ['forget', 'src/key.ts', '--yes']);
		expect(storedBytes(project).includes(SECRET)).toBe(false);
		await agent.run('true');
		await sidelight(project, ['stop']);
		expect(storedBytes(project).includes(SECRET)).toBe(false);
	},
);

test('a raw patch leaves out and names what git ignores, unless the file itself is named', async () => {
	const {project, agent} = started({'.env': `KEY=${SECRET}\n`, 'local/key': `${SECRET}\n`});
	for (const path of ['a.txt', '.env', 'local/key']) await agent.write(path, 'new\n');
	const raw = (...words) => sidelight(project, ['diff', '--raw', ...words]);
	for (const words of [['--turn'], ['0..now'], ['--turn', 'a.txt', 'local']]) {
		const {stdout, stderr} = await raw(...words);
		expect([stdout.includes('a.txt'), stdout.includes(SECRET)]).toEqual([true, false]);
		expect(stderr).toMatch(/git ignores them.*local\/key/);
	}
	expect(await raw('--turn', '.env')).toMatchObject({stdout: expect.stringContaining(SECRET), stderr: ''});
});
