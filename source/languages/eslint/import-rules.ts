/**
 * Rules that follow imports by themselves. They keep what they learn where nobody can clear it, so an edit to what
 * they read of a file takes a new process.
 */
import {specifiersIn} from '../typescript/lookup-finder.js';
import {textHash} from '../typescript/reach/statement-names.js';
import type {SourceCode, Statement} from './rule-context.js';

const PLUGIN = /^(import|import-x|i|n|node|boundaries)\//;
/** The import plugins' rules that read no other file, and the Node plugins' that resolve nothing. */
const LOCAL =
	/\/(first|exports-last|group-exports|newline-after-import|no-amd|no-commonjs|no-absolute-path|no-(anonymous-)?default-export|no-named-(default|export)|no-namespace|no-mutable-exports|no-dynamic-require|no-webpack-loader-syntax|no-empty-named-blocks|prefer-default-export|consistent-type-specifier-style)$|^n(ode)?\/(?!.*(import|require))/;
const READS_EXPORTS =
	/\/(named|default|namespace|export|no-named-as-default(-member)?|no-deprecated|no-rename-default)$/;
const READS_IMPORTS = /\/(no-cycle|no-unused-modules)$/;

/** How much of other files a rule reads: nothing, whether they are there, also their exports, or also their imports. */
export const READS = {nothing: 0, presence: 1, exports: 2, imports: 3};

export function readingOf(rule: string): number {
	if (!PLUGIN.test(rule) || LOCAL.test(rule)) return READS.nothing;
	if (READS_IMPORTS.test(rule)) return READS.imports;
	return READS_EXPORTS.test(rule) ? READS.exports : READS.presence;
}

export const isImportPlugin = (caller: string): boolean =>
	/^(eslint-(plugin-(import|import-x|i|n|node)|module-utils|import-.*)|resolve|enhanced-resolve)$/.test(caller);

function exportedBy(statement: Statement, source: SourceCode): string {
	const {type, declaration} = statement;
	if (type === 'TSExportAssignment') return source.text;
	if (!declaration || declaration.type === 'TSModuleDeclaration') return source.getText(statement);
	const names =
		declaration.declarations?.map(({id}) => source.getText(id)) ?? declaration.id?.name ?? declaration.name;
	return `${type} ${declaration.type} ${names}`;
}

/** Differs whenever what such rules read of the file does. */
export function surfaceOf(source: SourceCode, reading: number): string {
	const statements = Array.isArray(source.ast.body) ? source.ast.body : [];
	const exports = statements.filter(({type}) => type.includes('Export')).map(each => exportedBy(each, source));
	const imports = statements.filter(({type}) => type.includes('Import')).map(each => source.getText(each));
	// An imported namespace can be exported again, and whether a file is a module depends on its having an import.
	const counted =
		reading === READS.imports ? [imports, specifiersIn(source.text)] : imports.filter(text => text.includes('*'));
	const deprecations = source.text.match(/@deprecated[\s\S]*?\*\/\s*.*/g);
	return textHash(JSON.stringify([exports, counted, imports.length + exports.length > 0, deprecations]));
}
