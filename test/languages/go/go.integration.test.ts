import {execFileSync} from 'node:child_process';
import {chmodSync, readdirSync} from 'node:fs';
import {describe, expect, test, vi} from 'vitest';
import {places, startOnly} from '../../support/one-server.js';
import {testProject} from '../../support/project.js';
import {need} from '../../support/servers.js';
import {saved} from '../../support/web-project.js';

describe('gopls', () => {
	const price = 'package price\n\nfunc Total(sum int) int { return sum }\n';
	const files = {
		'go.mod': 'module shop\n\ngo 1.21\n',
		'price/price.go': price,
		'main.go': 'package main\n\nimport "shop/price"\n\nfunc main() { _ = price.Total(1) }\n',
	};

	test('sees a break from another package, and sees it clear', async context => {
		const {settled, after, written} = startOnly(context, 'gopls', files);
		expect(await settled()).toEqual([]);
		expect(await after({'price/price.go': price.replace('sum int', 'sum, tax int')})).toEqual([
			'main.go:5:32 WrongArgCount',
		]);
		expect(await after({'price/price.go': price})).toEqual([]);
		expect(written()).toEqual([]);
	});

	test('checks a new package that nothing imports, and owns up to a file that is not built', async context => {
		const {settled, after, servers} = startOnly(context, 'gopls', files);
		await settled();
		const tax = saved('package tax; var A int = ""\nvar s, B int = len("é😀"), ""\n');
		expect(places(await after({'tax/tax.go': tax}))).toEqual(['tax/tax.go:1:26', 'tax/tax.go:2:28']);
		expect(
			await after({'tax/tax.go': null, 'price/rare.go': '//go:build rare\n\npackage price\n\nvar A int = ""\n'}),
		).toEqual([]);
		expect(servers.unchecked()).toMatchObject([{language: 'go', files: 1, incomplete: false}]);
	});

	test('checks a module that go.work leaves out, and knows which packages a change can affect', async context => {
		const {settled, servers} = startOnly(context, 'gopls', {
			...files,
			'go.work': 'go 1.21\n\nuse .\n',
			'tools/go.mod': 'module tools\n\ngo 1.21\n',
			'tools/t.go': 'package tools\n\nvar X int = ""\n',
		});
		expect(places(await settled())).toEqual(['tools/t.go:3:13']);
		expect(servers.canAffect('gopls:', 'price/price.go', 'main.go')).toBe(true);
		expect(servers.canAffect('gopls:', 'main.go', 'price/price.go')).toBe(false);
	});

	test('uses the installed toolchain that go.mod asks for', async context => {
		need(context, 'go');
		const go = execFileSync('which', ['go'], {encoding: 'utf8'}).trim();
		const tools = testProject({'go1.999.0': `#!/bin/sh\n: >"$0.used"\nGOTOOLCHAIN=local exec '${go}' "$@"\n`});
		chmodSync(tools.path('go1.999.0'), 0o755);
		vi.stubEnv('PATH', `${tools.root}:${process.env.PATH}`).stubEnv('GOTOOLCHAIN', 'auto');
		const {servers} = startOnly(context, 'gopls', {
			...files,
			'go.mod': `${files['go.mod']}\ntoolchain go1.999.0\n`,
		});
		await servers.whenChecked(0);
		expect(readdirSync(tools.root)).toContain('go1.999.0.used');
	});

	test('keeps the modules of one project apart', async context => {
		const inFolder = folder => Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]);
		const {settled, after, servers} = startOnly(context, 'gopls', Object.fromEntries(['a', 'b'].flatMap(inFolder)));
		await settled();
		expect(places(await after({'b/price/price.go': 'package price\n'}))).toEqual(['b/main.go:5:25']);
		expect(servers.statuses().map(({id}) => id)).toEqual(['gopls:a', 'gopls:b']);
	});

	test('is never clean with a go.mod that cannot be loaded', async context => {
		const {servers, problems, after} = startOnly(context, 'gopls', {
			...files,
			'go.mod': 'module shop\n\ngo 1.999\n',
		});
		await servers.whenChecked(0);
		expect([...problems(), ...servers.unchecked().filter(({incomplete}) => incomplete)]).not.toEqual([]);
		expect(await after({'go.mod': files['go.mod']})).toEqual([]);
	});
});
