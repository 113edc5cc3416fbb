import {expect, test} from 'vitest';
import {Checks} from '../../source/checks/checks.js';
import {WithheldFiles} from '../../source/checks/withheld-files.js';
import {languagesFor} from '../../source/languages/languages-for.js';
import {testProject} from '../support/project.js';
import {fakeServer} from '../support/servers.js';

test('no problem counts as current while the disk is being looked at', async () => {
	const project = testProject({'a.fake': 'bad\n'});
	const config = {servers: fakeServer().custom, disabledServers: [], auditPercent: 0};
	const listener = {catchUp: async () => {}, onChange() {}, onEffect() {}};
	const checks = new Checks(
		project.root,
		config,
		languagesFor(config),
		{},
		new WithheldFiles(project.root, Date.now()),
		listener,
	);
	project.beforeRemoval(() => checks.servers.stop());
	checks.start(['a.fake']);
	await checks.whenChecked();
	const [problem] = checks.problemFiles[0].problems;

	const looking = checks.catchUp();
	expect(checks.isCurrent(problem)).toBe(false);
	await looking;
	expect(checks.isCurrent(problem)).toBe(true);
});
