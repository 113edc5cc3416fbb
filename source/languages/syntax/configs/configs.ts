/** Reads how strict each setting of a checker's config is. */
import {stringsIn} from '../../../checks/files/config-text.js';
import {addTo} from '../../../system/collections.js';
import {type Fields, isFields} from '../../../system/fields.js';
import {plainText} from '../../../system/lined-text.js';
import {GO_CONFIGS} from '../../go/configs.js';
import {PYTHON_CONFIGS} from '../../python/configs.js';
import {RUST_CONFIGS} from '../../rust/configs.js';
import {TYPESCRIPT_CONFIGS} from '../../typescript/configs.js';
import {anyChange, type ConfigFormat, joinedStrictness, type Strictness} from './format.js';
import {SCRIPT_CONFIGS} from './scripts.js';

const FORMATS = [...TYPESCRIPT_CONFIGS, ...PYTHON_CONFIGS, ...GO_CONFIGS, ...RUST_CONFIGS, ...SCRIPT_CONFIGS];

/** In a list of overrides, these say which files each is for. */
const SELECTORS = ['files', 'include', 'includes', 'module', 'root'];
const OVERRIDES = /(^|\.)(overrides|executionEnvironments)$/;
const DEEPEST_SETTING = 12;

export const configFormatOf = (path: string): ConfigFormat | undefined => FORMATS.find(({file}) => file.test(path));

const forFiles = (selector: string, {demands, allowances}: Strictness): Strictness => ({
	demands: demands.map(demand => demand.map(each => `${selector}\0${each}`)),
	allowances: allowances.map(each => `${selector}\0${each}`),
});

/** By dotted name. A setting that has no bearing on the checks is left out. */
export function readStrictness({read, policies}: ConfigFormat, text: string): Map<string, Strictness> {
	const parts = new Map<string, Strictness[]>();
	function visit(table: Fields, above: readonly string[], selectors: readonly string[]): void {
		for (const [key, value] of Object.entries(table)) {
			const keys = [...above, key];
			const name = keys.join('.');
			// An override has the settings of the table that holds it.
			const plainName = name.replace(/(?<=^|\.)(overrides|executionEnvironments)\./, '');
			const policy = policies.find(([pattern]) => pattern.test(plainName))?.[1];
			const canDescend = !policy && keys.length < DEEPEST_SETTING;
			if (canDescend && isFields(value)) {
				visit(value, keys, selectors);
			} else if (canDescend && OVERRIDES.test(name) && Array.isArray(value)) {
				for (const override of value.filter(isFields)) {
					const settings = Object.entries(override).filter(([each]) => !SELECTORS.includes(each));
					const own = SELECTORS.flatMap(each => stringsIn(override[each]));
					visit(Object.fromEntries(settings), keys, own.length > 0 ? own : ['']);
				}
			} else if (value !== undefined) {
				const strictness = (policy ?? anyChange)(value);
				const matters = strictness.demands.length + strictness.allowances.length > 0;
				for (const selector of matters ? selectors : []) addTo(parts, name, forFiles(selector, strictness));
			}
		}
	}
	try {
		visit(read(plainText(text)), [], ['']);
	} catch (error) {
		// It is nested too deeply to read, or a YAML alias holds itself.
		if (error instanceof RangeError) return new Map([['', anyChange(text)]]);
		throw error;
	}
	return new Map(Array.from(parts, ([name, each]) => [name, joinedStrictness(each)]));
}
