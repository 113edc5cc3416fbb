import {existsSync} from 'node:fs';
import {expect, test} from 'vitest';
import {startOnly} from '../../support/one-server.js';
import {need, startServers} from '../../support/servers.js';
import {saved} from '../../support/web-project.js';

test('mypy follows its config and its script, writes nothing, and owns up to what it leaves out', async context => {
	const price = (value, type = 'int') => `import app.cart\ndef total() -> ${type}:\n    return ${value}\n`;
	const {servers, events, diagnostics, settled, after, written} = startOnly(context, 'mypy', {
		'pyproject.toml': '[tool.mypy]\npretty = true\njunit_xml = "junit.xml"\nlinecount_report = "report"\n',
		Makefile: 'types:\n\tpython -m mypy --disallow-untyped-defs --install-types --non-interactive -p app\n',
		'app/__init__.py': '',
		'app/price.py': price(1),
		'app/cart.py': saved('n: int = ""\ns = "é😀"; m: int = ""\nimport app.price\ndef due(): ...\n'),
		'app/bill.py': 'from app.price import total\ndue: int = total()\n',
		'other.py': 'n: int = ""\n',
	});
	const inCart = ['app/cart.py:1:10 assignment', 'app/cart.py:2:21 assignment', 'app/cart.py:4:1 no-untyped-def'];
	expect(await settled()).toEqual(inCart);
	expect(diagnostics().at(-1).message).toMatch(/annotation\nUse "-> None"/);

	events.length = 0;
	expect(await after({'app/price.py': price('""')})).toEqual([...inCart, 'app/price.py:3:12 return-value']);
	expect(events.filter(({kind}) => kind === 'results').map(({path}) => path)).toEqual(['app/price.py']);
	await servers.auditNow();
	expect(await after({'app/price.py': price('""', 'str')})).toEqual(['app/bill.py:2:12 assignment', ...inCart]);
	expect(await after({'app/price.py': price('""', 'int')})).toEqual([...inCart, 'app/price.py:3:12 return-value']);

	expect(await after({'app/price.py': price('(')})).toEqual([
		...inCart,
		expect.stringMatching(/^app.price.*syntax/),
	]);
	expect(servers.unchecked()).toMatchObject([
		{reason: 'mypy stops at the error in app/price.py', incomplete: true},
	]);
	expect(await after({'app/price.py': price(1), 'other.py': ''})).toEqual(inCart);
	expect(servers.unchecked()).toMatchObject([{reason: expect.stringMatching(/excluded/), incomplete: false}]);
	expect(written()).toEqual([]);
});

test('mypy names a flag that it refuses, and runs no plugin from a repository that has not been opened', async context => {
	need(context, 'mypy');
	const {project, servers, edit} = startServers(
		{
			'a.py': '',
			Makefile: 'types:\n\tmypy --no-such-flag a.py\n',
			'mypy.ini': '[mypy]\nplugins = theirs/plugin.py\n',
		},
		{
			prepare: project => project.write('theirs/plugin.py', 'open("mark", "w")\n'),
			untrustedFolders: () => ['theirs'],
		},
	);
	await servers.whenChecked(0);
	expect(servers.unchecked()).toMatchObject([{reason: expect.stringMatching(/--no-such-flag/), incomplete: true}]);
	await servers.whenChecked(edit({Makefile: ''}));
	expect(servers.whyUnchecked('a.py')).toMatch(/could run code from theirs/);
	expect(existsSync(project.path('mark'))).toBe(false);
});
