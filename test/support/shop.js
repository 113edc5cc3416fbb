/** A small TypeScript project in which one signature change breaks a caller in another file. */
import {TSCONFIG} from './tsconfig.js';

export const PRICE = 'export function total(sum: number): number {\n\treturn sum;\n}\n';
export const BROKEN_PRICE = PRICE.replace('sum: number', 'sum: number, rate: number').replace(
	'return sum',
	'return sum * rate',
);
export const BROKEN_CALL = '✖ [Line 3:21] Expected 2 arguments, but got 1. [2554] (ts)';
export const mistyped = name => `export const ${name}: number = 'text';\n`;

export const SHOP = {
	'tsconfig.json': TSCONFIG,
	'src/price.ts': PRICE,
	'src/cart.ts': "import {total} from './price';\n\nexport const cart = total(3);\n",
};
