/** The project's ESLint 8, 9 or 10, set up as its command would be. Paths are absolute. */
import {createRequire} from 'node:module';
import {join} from 'node:path';
import type {HostSetup} from '../../checks/host/protocol.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {isWithin} from '../../system/paths.js';
import {patternsIgnoring} from '../javascript/ignore-patterns.js';
import type {RuleContext} from './rule-context.js';
import type {EslintOptions, EslintRun} from './runs.js';

export interface EslintSetup extends HostSetup {
	isFlat: boolean;
	runs: EslintRun[];
	/** The variables that the scripts set. */
	env: Record<string, string>;
	/** Folders that another process lints. */
	nestedRoots: string[];
}

interface Message {
	ruleId: string | null;
	severity: number;
	message: string;
	line?: number;
	column?: number;
	endLine?: number;
	endColumn?: number;
}

interface Eslint {
	lintFiles(patterns: string[]): Promise<{filePath: string; messages: Message[]}[]>;
	calculateConfigForFile(file: string): Promise<{rules?: Record<string, unknown>} | undefined>;
}

const isOff = (setting: unknown) => [0, 'off'].includes([setting].flat()[0] as number | string);
const positionAt = (line = 1, column = 1) => ({line: Math.max(0, line - 1), character: Math.max(0, column - 1)});

const converted = ({ruleId, severity, message, line, column, endLine, endColumn}: Message): LspDiagnostic => ({
	message,
	severity: severity === 2 ? 1 : 2,
	range: {start: positionAt(line, column), end: positionAt(endLine ?? line, endColumn ?? column)},
	code: ruleId ?? undefined,
	source: 'eslint',
});

function eslintClass(folder: string, isFlat: boolean): new (options: object) => Eslint {
	const require = createRequire(join(folder, 'package.json'));
	const {FlatESLint, LegacyESLint} = require('eslint/use-at-your-own-risk');
	const {ESLint} = require('eslint');
	if (isFlat) return FlatESLint ?? ESLint;
	if (Number.parseInt(ESLint.version, 10) < 10) return LegacyESLint ?? ESLint;
	throw new Error('ESLint 10 reads no .eslintrc, so move it to eslint.config.js');
}

function parsedOverrides({folder, isFlat}: EslintSetup, words: string[]): {rule?: object; parserOptions?: object} {
	if (words.length === 0) return {};
	const parserFor = createRequire(join(folder, 'package.json'))('./lib/options.js');
	return parserFor(isFlat).parse(words, {slice: 0});
}

/** `onFile` is called for each file that could be parsed, as a rule would be. */
export function eslintApi(setup: EslintSetup, options: EslintOptions, onFile: (context: RuleContext) => void) {
	const {folder, isFlat} = setup;
	const {cwd, extensions, config, looksForConfigs, unusedDirectives} = options;
	// A flat config's patterns start at its folder without a leading slash.
	const untrusted = patternsIgnoring(setup.untrustedFolders, cwd).map(line => (isFlat ? line.slice(1) : line));
	const ignorePatterns = [...options.ignorePatterns, ...untrusted];
	const Eslint = eslintClass(folder, isFlat);
	const skip = {preprocess: () => [], postprocess: () => []};
	const create = (context: RuleContext) => {
		onFile(context);
		return {};
	};
	const plugins = {sidelight: {rules: {observe: {create}}, processors: {skip}}};
	const {rule = {}, parserOptions = {}} = parsedOverrides(setup, options.overrides);
	const common = {
		cwd,
		errorOnUnmatchedPattern: false,
		ignore: options.ignores,
		allowInlineConfig: options.allowsInlineConfig,
		...(options.featureFlags.length > 0 && {flags: options.featureFlags}),
	};

	function withConfig(added: object): Eslint {
		if (isFlat) {
			const files = extensions.map(extension => ({files: [`**/*${extension}`]}));
			const unused = unusedDirectives ? [{linterOptions: {reportUnusedDisableDirectives: unusedDirectives}}] : [];
			const overrideConfig = [{plugins, languageOptions: {parserOptions}, ...added}, ...files, ...unused];
			const overrideConfigFile = config ?? (looksForConfigs ? undefined : true);
			return new Eslint({...common, overrideConfig, overrideConfigFile, ignorePatterns});
		}
		return new Eslint({
			...common,
			plugins,
			overrideConfig: {plugins: ['sidelight'], ignorePatterns, parserOptions, ...added},
			overrideConfigFile: config,
			useEslintrc: looksForConfigs,
			extensions: extensions.length > 0 ? extensions : undefined,
			ignorePath: options.ignorePath,
			rulePaths: options.rulePaths,
			resolvePluginsRelativeTo: options.pluginsFolder,
			reportUnusedDisableDirectives: unusedDirectives,
		});
	}
	const linter = withConfig({rules: {...rule, 'sidelight/observe': 2}});
	const lister = withConfig({processor: 'sidelight/skip'});

	return {
		/** ESLint lists no files without linting them, so it lints them with a processor that finds no code. */
		async list(patterns: string[]): Promise<string[]> {
			const results = await lister.lintFiles(patterns);
			// An ignored file that a pattern names gets a warning.
			const listed = results.filter(({messages}) => messages.length === 0).map(({filePath}) => filePath);
			return listed.filter(file => !setup.untrustedFolders.some(each => isWithin(each, file)));
		},
		async lint(files: string[]): Promise<Map<string, LspDiagnostic[]>> {
			const results = files.length > 0 ? await linter.lintFiles(files) : [];
			return new Map(results.map(({filePath, messages}) => [filePath, messages.map(converted)]));
		},
		async rulesFor(file: string): Promise<string[]> {
			const {rules = {}} = (await linter.calculateConfigForFile(file)) ?? {};
			return Object.keys(rules).filter(name => !isOff(rules[name]));
		},
	};
}
