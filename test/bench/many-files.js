import {createProject} from '../support/scratch.js';
import {SHOP} from '../support/shop.js';
import {TSCONFIG_WITH_DOM} from '../support/tsconfig.js';

/** The small shop with `amount` more TypeScript modules, fifty to a folder. `body` adds to each. */
export function projectWithModules(amount, body = () => '') {
	const modules = Array.from({length: amount}, (_, n) => [
		`src/part-${Math.floor(n / 50)}/module-${n}.ts`,
		`export function step${n}(value: number): number {\n\treturn value + ${n};\n}\n${body(n)}`,
	]);
	return createProject({...SHOP, 'tsconfig.json': TSCONFIG_WITH_DOM, ...Object.fromEntries(modules)});
}
