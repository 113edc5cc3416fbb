/** The configs of TypeScript, its frameworks and its linters. */
import {jsonTable} from '../../checks/files/config-text.js';
import {yamlTable} from '../../checks/files/yaml-table.js';
import {asCount, asFields, type Fields} from '../../system/fields.js';
import {
	addedChecks,
	anyChange,
	type ConfigFormat,
	harmless,
	ignoreFile,
	inSection,
	leftOut,
	looseWhenOn,
	type Policies,
	type Policy,
	pathsTakenIn,
	programFile,
	ruleLevel,
	strictWhenOn,
} from '../syntax/configs/format.js';
import {checkerScript} from '../syntax/configs/scripts.js';

const COMPILER_OPTIONS: Policies = [
	[
		/^(noCheck|skip(Default)?LibCheck|suppress\w+|allowU\w+|noStrictGenericChecks|noImplicitUseStrict)$/,
		looseWhenOn,
	],
	[
		/^(strict\w*|alwaysStrict|checkJs|no(?!Emit|Lib|Resolve|Error)[A-Z]\w+|exactOptionalPropertyTypes|useUnknownInCatchVariables|isolatedDeclarations|erasableSyntaxOnly|forceConsistentCasingInFileNames|fullTemplateTypeCheck)$/,
		strictWhenOn,
	],
	// It also supplies what an import was missing, so only turning it off counts.
	[/^allowJs$/, value => ({demands: strictWhenOn(value).demands, allowances: []})],
	[
		/^(paths|baseUrl|rootDirs?|types|typeRoots|lib|target|jsx\w*|module\w*|resolve\w+|customConditions|esModuleInterop|allow\w+|rewrite\w+|verbatimModuleSyntax|isolatedModules|\w+Decorator\w+|useDefineForClassFields|downlevelIteration|importHelpers|out\w+|\w*[sS]ource\w+|declaration\w*|composite|incremental|tsBuildInfoFile|noEmit\w*|emit\w+|removeComments|newLine|pretty|plugins|stripInternal)$/,
		harmless,
	],
];

const TSCONFIG: Policies = [
	[/^(\$schema|display|compileOnSave|watchOptions|ts-node|typeAcquisition)$/, harmless],
	[/^(include|files)$/, pathsTakenIn],
	[/^exclude$/, leftOut],
	[/^references$/, addedChecks],
	[/^angularCompilerOptions\.extendedDiagnostics\.(checks\.|defaultCategory)/, ruleLevel],
	...inSection('(compiler|angularCompiler|vueCompiler)Options', COMPILER_OPTIONS),
];

const ESLINTRC: Policies = [
	[/^(\$schema|env|globals|parser|parserOptions|settings)$/, harmless],
	[/^(rules|categories)\./, ruleLevel],
	[/^(ignorePatterns|excludedFiles)$/, leftOut],
	[/^(plugins|jsPlugins)$/, addedChecks],
	// A shared config can turn rules off, as Prettier's does.
	[/^extends$/, value => ({...addedChecks(value), allowances: leftOut(value).allowances.filter(isNoPreset)})],
];
const isNoPreset = (name: string) => !/recommended|strict|\ball$/.test(name);

const BIOME: Policies = [
	[/^(\$schema|javascript\.(globals|parser|jsxRuntime))$/, harmless],
	[/^(\w+\.)*includes?$/, pathsTakenIn],
	[/^(\w+\.)*(ignore|experimentalScannerIgnores)$/, leftOut],
	[/^vcs\.enabled$/, looseWhenOn],
	[/^(\w+\.)*(enabled|recommended|all)$/, strictWhenOn],
	[/^(linter\.rules|assist\.actions)\.\w+\./, ruleLevel],
	[/^plugins$/, addedChecks],
];

const DENO: Policies = [
	...inSection('compilerOptions', COMPILER_OPTIONS),
	[/^(lint\.(rules\.)?)?exclude$/, leftOut],
	[/^lint\.include$/, pathsTakenIn],
	[/^(lint\.rules\.include|workspace)$/, addedChecks],
	[/^tasks\./, checkerScript],
	[/^(?!(compilerOptions|lint|tasks)\b)/, harmless],
];

const PACKAGE: Policies = [
	[/^(scripts|wireit)\./, checkerScript],
	[/^eslintIgnore$/, leftOut],
	...inSection('eslintConfig', ESLINTRC),
	[/^(?!(scripts|wireit|eslintConfig)\b)/, harmless],
];

const ANGULAR: Policies = [
	[/\.(architect|targets)\.lint$|\.tsConfig$/, anyChange],
	[/\.aot$/, strictWhenOn],
	[/^(?!projects\b)|\.(options|configurations\.[^.]+)\.|^projects\.[^.]+\.(?!architect|targets)/, harmless],
];

/** Raising a count by a little gains an allowance. Above the limit, all counts are alike. */
const MOST_COUNTED = 1000;
const recordedProblems: Policy = rules => ({
	demands: [],
	allowances: Object.entries(asFields(rules)).flatMap(([rule, record]) =>
		Array.from({length: Math.min(MOST_COUNTED, asCount(asFields(record).count))}, (_, at) => `${rule} ${at}`),
	),
});

/** Compiler options are known by their own names. */
function withOptionsAtTop(text: string): Fields {
	const {compilerOptions, ...others} = jsonTable(text);
	return {...asFields(compilerOptions), ...others};
}

export const TYPESCRIPT_CONFIGS: readonly ConfigFormat[] = [
	{
		file: /(^|\/)([tj]sconfig([.-][^/]*)?|[^/]+\.tsconfig|tsconfigs?\/[^/]+)(?<!\/package)\.json$/,
		read: withOptionsAtTop,
		policies: [...TSCONFIG, ...COMPILER_OPTIONS],
	},
	{file: /(^|\/)package\.json$/, read: jsonTable, policies: PACKAGE, isShared: true},
	{file: /(^|\/)deno\.jsonc?$/, read: jsonTable, policies: DENO},
	{file: /(^|\/)angular\.json$/, read: jsonTable, policies: ANGULAR},
	{file: /(^|\/)\.?biome(\.[^/]+)?\.jsonc?$/, read: jsonTable, policies: BIOME},
	{file: /(^|\/)\.(es|ox)lintrc(\.[^/]+)?\.jsonc?$/, read: jsonTable, policies: ESLINTRC},
	{
		file: /(^|\/)\.eslintrc(\.ya?ml)?$/,
		read: text => ({...yamlTable(text), ...jsonTable(text)}),
		policies: ESLINTRC,
	},
	{file: /(^|\/)eslint-suppressions\.json$/, read: jsonTable, policies: [[/^/, recordedProblems]], isShared: true},
	programFile(/(^|\/)(\.eslintrc|(eslint|oxlint|svelte)(\.[\w-]+)?\.config)\.[cm]?[jt]s$/),
	ignoreFile(/(^|\/)\.(eslint|prettier)ignore$/),
];
