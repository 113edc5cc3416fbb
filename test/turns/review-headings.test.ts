import {expect, test} from 'vitest';
import {inTurn, NO_CHECKERS} from './in-turn.js';

const HEADED = [
	[
		'method.ts',
		'class Cart {\n\ttotal(): number {\n\t\tif (a) {\n\t\t\tHERE;\n\t\t}\n\t}\n}\n',
		'total(): number {',
	],
	[
		'a.test.js',
		"describe('a', () => {\n\tit('adds', () => {\n\t\tf(each => {\n\t\t\tHERE;\n\t\t});\n\t});\n});\n",
		"it('adds', () => {",
	],
	['named.ts', 'function a() {\n\tconst b = async c => {\n\t\tHERE;\n\t};\n}\n', 'const b = async c => {'],
	['string.ts', 'function a() {\n\treturn `\nSELECT a\nHERE\n`;\n}\n', 'function a() {'],
	['outside.ts', 'function done() {\n}\n\nHERE;\n', undefined],
	[
		'a.py',
		'\ufeffclass A:\r\n    async def größe(self):\r\n        with a:\r\n            HERE\r\n',
		'async def größe(self):',
	],
	['a.go', 'package a\n\nfunc (c *Cart) Total() {\n\tHERE()\n}\n', 'func (c *Cart) Total() {'],
	['a.rs', 'impl A {\n    pub(crate) fn b(&self) {\n        HERE();\n    }\n}\n', 'pub(crate) fn b(&self) {'],
	['a.java', 'class A {\n    int sum() {\n        HERE();\n    }\n}\n', 'class A {'],
];

test("a review's hunk is headed by the innermost function, or as by git where there is no parser", async () => {
	const {agent, engine} = await inTurn(Object.fromEntries(HEADED), NO_CHECKERS);
	for (const [path] of HEADED) await agent.edit(path, 'HERE', 'THERE');
	await engine.actions.catchUp();
	const files = await engine.actions.reviewFiles(
		{kind: 'unreviewed'},
		HEADED.map(([path]) => path),
	);
	expect(files.map(({path, hunks}) => [path, hunks[0].heading])).toEqual(
		HEADED.map(([path, , heading]) => [path, heading]),
	);
});
