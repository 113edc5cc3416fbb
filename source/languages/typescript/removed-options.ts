/** The compiler options that newer TypeScripts no longer have, for a project that brings no TypeScript of its own. */
import type {Fields} from '../../system/fields.js';

const isOneOf = (value: unknown, names: string[]) => names.includes(`${value}`.toLowerCase());

const GONE_SINCE_5_5 = [
	'importsNotUsedAsValues',
	'keyofStringsOnly',
	'noImplicitUseStrict',
	'noStrictGenericChecks',
	'out',
	'preserveValueImports',
	'suppressExcessPropertyErrors',
	'suppressImplicitAnyIndexErrors',
	'charset',
];

export const removedBefore6 = (options: Fields): string | undefined =>
	isOneOf(options.target, ['es3']) ? 'target' : GONE_SINCE_5_5.find(name => options[name]);

export const needsOlderThan7 = (options: Fields): boolean =>
	['baseUrl', 'outFile', 'downlevelIteration'].some(name => (options[name] ?? undefined) !== undefined) ||
	['esModuleInterop', 'allowSyntheticDefaultImports', 'alwaysStrict'].some(name => options[name] === false) ||
	isOneOf(options.target, ['es5']) ||
	isOneOf(options.module, ['amd', 'umd', 'system', 'none']) ||
	isOneOf(options.moduleResolution, ['node', 'node10', 'classic']);

/** TypeScript 6's ways of saying that 7 will not have an option. */
export const DEPRECATION_CODES: readonly unknown[] = [5101, 5107];
