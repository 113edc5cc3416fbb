import {test} from 'vitest';
import {expectAgreement, LIMIT, OPENED, repositoryFor} from '../../support/expect-agreement.js';
import {linkPackage, need} from '../../support/servers.js';
import {compiler} from '../../support/tool-commands.js';

const [INT, POINTER] = ['int n();\n', 'char *n();\n'];
const INCLUDED = {
	sub: '"sub/lib.h"',
	generated: '"generated/api.h"',
	linked: '"linked/l.h"',
	beside: '<beside.h>',
	installed: '<dep/dep.h>',
	table: '"rows.tbl"',
};
const FLAGS = '-xc++\n-Iinclude\n-I../prefix one/include\n-include\nforced.inc\n';

const FILES = {
	'.gitignore': 'generated\n',
	'compile_flags.txt': FLAGS,
	'forced.inc': '#define ONE 1\n',
	...Object.fromEntries(
		Object.entries(INCLUDED).map(([name, header]) => [
			`app/${name}.cpp`,
			`#include ${header}\nint v = n() + ONE;\n`,
		]),
	),
	'app/template.cpp': '#include "size.hpp"\nint v = size(1);\n',
	'app/size.hpp': 'template <class T> int size(T t) { return t; }\n',
	'app/sub/lib.h': INT,
	'app/generated/api.h': INT,
	'app/rows.tbl': INT,
	'include/beside.h': INT,
	'../prefix one/include/dep/dep.h': '#include "inner"\n',
	'../prefix one/include/dep/inner': INT,
	'../outside/int/l.h': INT,
	'../outside/pointer/l.h': POINTER,
};

const CHANGES = [
	{what: 'a header in a nested repository', path: 'app/sub/lib.h', to: POINTER},
	{what: 'an ignored folder deleted', path: 'app/generated', to: null},
	{what: 'an included file of another kind', path: 'app/rows.tbl', to: POINTER},
	{what: "a template's body", path: 'app/size.hpp', to: text => text.replace('t;', 't.size();')},
	{what: 'a header beside the folder', path: 'include/beside.h', to: POINTER},
	{what: 'a file behind a link', path: '../outside/int/l.h', to: POINTER},
	{what: 'a link that leads elsewhere', path: 'app/linked', to: {link: '../../outside/pointer'}},
	{what: 'an installed header', path: '../prefix one/include/dep/inner', to: POINTER},
	{what: 'an installed package deleted', path: '../prefix one', to: null},
	{what: 'a header that hides an installed one', path: 'include/dep/dep.h', to: POINTER},
	{what: 'a file that a flag forces in', path: 'forced.inc', to: ''},
	{what: 'the flags', path: 'compile_flags.txt', to: text => text.replace('-Iinclude\n', '')},
];

test.for([OPENED])(
	'clangd, opened at "%s", agrees with the compiler after each change to an input',
	LIMIT,
	async (opened, context) => {
		need(context, 'clangd');
		need(context, 'c++');
		const project = repositoryFor('clangd', FILES, ['app/sub']);
		linkPackage(project, 'app/linked', '../../outside/int');
		const sources = Object.keys(FILES).filter(path => path.endsWith('.cpp'));
		const reference = () =>
			compiler(project, project.root, sources, project.read('compile_flags.txt').trim().split('\n'));
		const place = ({path}) => (opened ? `${opened}/${path}` : path);
		await expectAgreement(project, {changes: CHANGES, reference, opened, place});
	},
);
