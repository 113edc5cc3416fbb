import {rmdirSync} from 'node:fs';
import {expect, test} from 'vitest';
import {startOnly} from '../../support/one-server.js';
import {saved} from '../../support/web-project.js';

// Nothing here imports the standard library, which would have to be compiled first.
const redundant = (name, line = '') => `${line}package ${name}\n\nfunc F(é bool) bool { return é || é }\n`;
const start = (context, files) =>
	startOnly(context, ['gopls', 'go-vet'], {'go.mod': 'module shop\n\ngo 1.22\n', ...files}, 'gopls');

test('vets tests too, and goes on beside packages that do not compile, which gopls alone lists', async context => {
	const {settled, after, servers, written} = start(context, {
		'a/a.go': 'package a\n',
		'a/a_test.go': saved(redundant('a')),
	});
	expect(await settled()).toEqual(['a/a_test.go:3:30 bools']);
	expect(
		await after({'b/b.go': 'package b\n\nvar N int = ""\n', 'c/c.go': 'package c\n\nimport _ "shop/none"\n'}),
	).toEqual(['a/a_test.go:3:30 bools', 'b/b.go:3:13 IncompatibleAssign', 'c/c.go:3:10 BrokenImport']);
	expect(servers.unchecked()).toEqual([]);
	expect(written().sort()).toEqual(['b', 'b/b.go', 'c', 'c/c.go']);
});

test("follows the project's own calls, and names what it does not follow", async context => {
	const recipe = command => ({Makefile: `check:\n\t${command}\n`});
	const {settled, after, servers} = start(context, {
		...recipe('go vet ./b'),
		'a/a.go': 'package a\n\nfunc Same(a int) { a = a }\n',
		'b/b.go': 'package b\n\nimport _ "shop/a"\n',
		'b/slow.go': redundant('b', '//go:build slow\n\n'),
	});
	expect(await settled()).toEqual([]);
	// Until now this package was vetted only for its importer, which Go 1.26 caches as having no findings.
	expect(await after(recipe('go vet ./...'))).toEqual(['a/a.go:3:20 assign']);
	expect(await after(recipe('go test -tags slow ./...'))).toEqual(['b/slow.go:5:30 bools']);
	const tagged = text => ({'b/slow.go': `//go:build slow\n\npackage b\n\n${text}\n`});
	expect(await after(tagged('var N int = ""'))).toEqual(['b/slow.go:5:13 compile']);
	expect(await after(tagged('import _ "shop/none"'))).toEqual([]);
	expect(servers.unchecked()[0]).toMatchObject({reason: expect.stringContaining('shop/none'), incomplete: true});
	await after(recipe('go vet -vettool=bin/shadow ./...'));
	expect(servers.unchecked()).toContainEqual(
		expect.objectContaining({reason: expect.stringContaining('-vettool'), incomplete: true}),
	);
});

test('follows a call on a folder only while that is there', async context => {
	const {settled, after, servers, project} = start(context, {
		Makefile: 'check:\n\tcd b && go test -tags slow .\n',
		'a/a.go': redundant('a'),
	});
	const found = 'a/a.go:3:30 bools';
	expect([await settled(), servers.unchecked()]).toEqual([[found], []]);
	expect(await after({'b/slow.go': redundant('b', '//go:build slow\n\n')})).toEqual([
		found,
		'b/slow.go:5:30 bools',
	]);
	await after({'b/slow.go': null});
	rmdirSync(project.path('b'));
	expect([await settled(), servers.unchecked()]).toEqual([[found], []]);
});
