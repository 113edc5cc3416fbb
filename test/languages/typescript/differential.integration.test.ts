import {expect, test} from 'vitest';
import {startWatch} from '../../support/command.js';
import {checkErrors, compareWithTsc, tscErrors} from '../../support/differential.js';
import {testProject} from '../../support/project.js';
import {rounds} from '../../support/rounds.js';

const compilerOptions = {
	strict: true,
	module: 'preserve',
	lib: ['es5'],
	types: [],
	skipLibCheck: true,
	stripInternal: true,
};

const department = name => `import {Cart, type Item, total} from '../index.js';

export function ${name}(count: number) {
	const item: Item = {name: '${name}', price: count * TAX_RATE};
	return total([item]);
}

export function fill(cart: Cart): number {
	return cart.add({name: '${name}', price: ${name}(1)}).size();
}
`;

const SHOP = {
	'tsconfig.json': JSON.stringify({compilerOptions}),
	'src/globals.ts': 'declare const TAX_RATE: number;\n',
	'src/index.ts': "export * from './cart.js';\nexport * from './item.js';\nexport {total} from './price.js';\n",
	'src/item.ts': 'export interface Item {\n\tname: string;\n\tprice: number;\n}\n',
	'src/round.ts': 'export function round(amount: number) {\n\treturn amount;\n}\n',
	'src/price.ts': `import type {Item} from './item.js';
import {round} from './round.js';

export function total(items: Item[]) {
	return round(items.reduce((sum: number, item) => sum + item.price, 0));
}
`,
	'src/cart.ts': `import type {Item} from './index.js';

export class Cart {
	private items: Item[] = [];
	add(item: Item): this {
		this.items.push(item);
		return this;
	}
	size() {
		return this.items.length;
	}
}
`,
	...Object.fromEntries(['books', 'games', 'tools'].map(name => [`src/shelves/${name}.ts`, department(name)])),
	'src/main.ts': `import {books, fill} from './shelves/books.js';
import {Cart} from './cart.js';

export const due: number = books(2) + fill(new Cart());
export const first: string = new Cart()['items'][0].name;
`,
};

test('after each random edit, check --all lists exactly the errors of tsc', {timeout: 900_000}, async () => {
	const edits = rounds(100, 200);
	const seed = Number(process.env.SIDELIGHT_SEED ?? 1);
	const {differences, kinds, errorsCompared} = await compareWithTsc(testProject(SHOP), {edits, seed});
	expect(differences).toEqual([]);
	expect(Object.keys(kinds)).toEqual(
		expect.arrayContaining(['add', 'delete', 'rename', 'inferred type', 'private member', '@internal member']),
	);
	expect(errorsCompared).toBeGreaterThan(edits);
});

test('thousands of errors on one long line are those of tsc, and go with it', async () => {
	const line = Array.from({length: 1000}, (_, n) => `export const wrong${n}: number = "é😀";`).join(' ');
	const project = testProject({...SHOP, 'src/long.ts': line});
	await startWatch(project);
	const errors = await tscErrors(project);
	expect(errors).toHaveLength(1000);
	expect(await checkErrors(project)).toEqual(errors);

	project.write('src/long.ts', line.replaceAll('number', 'string').replace('string', 'number'));
	expect(await checkErrors(project)).toEqual(['src/long.ts:1:14 2322']);
});
