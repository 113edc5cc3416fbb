/** The project's ESLint 8, 9 or 10, set up as its command would be. Paths are absolute. */
import {createRequire} from 'node:module';
import {join, relative} from 'node:path';
import {jsonTable, tableAt} from '../../checks/files/config-text.js';
import {textAt} from '../../checks/files/disk.js';
import type {HostSetup, ToolResults} from '../../checks/host/protocol.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {groupBy} from '../../system/collections.js';
import {asCount} from '../../system/fields.js';
import {patternsIgnoring} from '../javascript/ignore-patterns.js';
import type {RuleContext} from './rule-context.js';

export interface EslintSetup extends HostSetup {
	isFlat: boolean;
	/** As on its command line. */
	patterns: string[];
	extensions: string[];
	config?: string;
	ignorePath?: string;
	ignorePatterns: string[];
	reportsUnusedDirectives: boolean;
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

/** `onFile` is called for each file that could be parsed, as a rule would be. */
export function eslintApi(settings: EslintSetup, onFile: (context: RuleContext) => void) {
	const {folder, isFlat, extensions, ignorePath, reportsUnusedDirectives} = settings;
	// A flat config's patterns start at its folder without a leading slash.
	const untrusted = patternsIgnoring(settings.untrustedFolders, process.cwd()).map(line =>
		isFlat ? line.slice(1) : line,
	);
	const ignorePatterns = [...settings.ignorePatterns, ...untrusted];
	const Eslint = eslintClass(folder, isFlat);
	const skip = {preprocess: () => [], postprocess: () => []};
	const create = (context: RuleContext) => {
		onFile(context);
		return {};
	};
	const plugins = {sidelight: {rules: {observe: {create}}, processors: {skip}}};
	const suppressions = jsonTable(textAt('eslint-suppressions.json'));

	function withConfig(added: object): Eslint {
		const common = {errorOnUnmatchedPattern: false, overrideConfigFile: settings.config};
		if (isFlat) {
			const files = extensions.map(extension => ({files: [`**/*${extension}`]}));
			const unused = reportsUnusedDirectives ? [{linterOptions: {reportUnusedDisableDirectives: 'error'}}] : [];
			const overrideConfig = [{plugins, ...added}, ...files, ...unused];
			return new Eslint({...common, overrideConfig, ignorePatterns});
		}
		return new Eslint({
			...common,
			plugins,
			overrideConfig: {plugins: ['sidelight'], ignorePatterns, ...added},
			extensions: extensions.length > 0 ? extensions : undefined,
			ignorePath,
			reportUnusedDisableDirectives: reportsUnusedDirectives ? 'error' : undefined,
		});
	}
	const linter = withConfig({rules: {'sidelight/observe': 2}});
	const lister = withConfig({processor: 'sidelight/skip'});

	/** The command hides a rule's errors in a file while there are no more of them than it has on record. */
	function unsuppressed(file: string, messages: Message[]): Message[] {
		const errors = groupBy(messages, ({ruleId, severity}) => (severity === 2 ? ruleId : null));
		const allowed = (rule: string) => asCount(tableAt(suppressions, relative('.', file), rule)?.count);
		const isSuppressed = ({ruleId, severity}: Message) =>
			ruleId && severity === 2 && (errors.get(ruleId)?.length ?? 0) <= allowed(ruleId);
		return messages.filter(message => !isSuppressed(message));
	}

	return {
		/** ESLint lists no files without linting them, so it lints them with a processor that finds no code. */
		async list(): Promise<string[]> {
			const results = await lister.lintFiles(settings.patterns);
			// An ignored file that a pattern names gets a warning.
			return results.filter(({messages}) => messages.length === 0).map(({filePath}) => filePath);
		},
		async lint(files: string[]): Promise<ToolResults> {
			const results = files.length > 0 ? await linter.lintFiles(files) : [];
			const found = new Map(results.map(({filePath, messages}) => [filePath, messages]));
			return files.map(file => [file, unsuppressed(file, found.get(file) ?? []).map(converted)]);
		},
		async rulesFor(file: string): Promise<string[]> {
			const {rules = {}} = (await linter.calculateConfigForFile(file)) ?? {};
			return Object.keys(rules).filter(name => !isOff(rules[name]));
		},
	};
}
