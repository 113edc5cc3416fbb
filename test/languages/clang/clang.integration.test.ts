import {expect, test} from 'vitest';
import {places, startOnly} from '../../support/one-server.js';
import {saved} from '../../support/web-project.js';

test('clangd sees a break through two headers, and follows its flags', async context => {
	const {settled, after, written} = startOnly(context, 'clangd', {
		'compile_flags.txt': '-xc\n',
		'price.h': 'int total(int sum);\n',
		'shop.h': '#include "price.h"\n',
		'cart.c': '#include "shop.h"\nint due(void) { return total(1); }\n',
		'odd.c': 'int n;\n',
	});
	expect(await settled()).toEqual([]);
	expect(places(await after({'price.h': 'int total(int sum, int tax);\n'}))).toEqual(['cart.c:2:31']);
	expect(await after({'price.h': 'int total(int sum);\n'})).toEqual([]);
	expect(places(await after({'odd.c': saved('int a = B;\n/* é😀 */ int c = B;\n')}))).toEqual([
		'odd.c:1:9',
		'odd.c:2:19',
	]);
	expect(await after({'compile_flags.txt': '-xc\n-DB=1\n'})).toEqual([]);
	expect(written()).toEqual([]);
});

test("clangd places a template's error at its use, and is never clean with a config it cannot read", async context => {
	const {settled, edit, servers, diagnostics} = startOnly(context, 'clangd', {
		'compile_flags.txt': '-xc++\n',
		'size.hpp': 'template <class T> int size(T t) { return t.size(); }\n',
		'a.cpp': saved('#include "size.hpp"\nstatic_assert(__LINE__ == 2, "");\nint n = size(1);\n'),
		'other.cpp': '',
	});
	expect(places(await settled())).toEqual(['a.cpp:3:9']);
	expect(diagnostics()[0].message).toMatch(/a\.cpp:3:9/);
	expect(['a.cpp', 'other.cpp'].map(path => servers.canAffect('clangd:', 'size.hpp', path))).toEqual([true, false]);
	for (const broken of [{'.clangd': 'CompileFlags: [\n'}, {'.clangd': null, 'compile_commands.json': '[{"file"'}]) {
		await servers.whenChecked(edit(broken));
		expect(servers.unchecked()).toMatchObject([{reason: 'clangd cannot read its configuration', incomplete: true}]);
	}
});

test("clangd finds an error in a C header's function that only its includer's macros cause", async context => {
	const {settled} = startOnly(context, 'clangd', {
		'compile_flags.txt': '-xc\n',
		'a.h': 'static inline int f(void) {\n#ifdef WIDE\n\treturn nope;\n#endif\n\treturn 0;\n}\n',
		'a.c': '#define WIDE\n#include "a.h"\n',
	});
	expect(places(await settled())).toEqual(['a.c:2:10']);
});
