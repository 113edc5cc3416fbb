/** The names that one top-level statement declares, imports or exports. */
import {createHash} from 'node:crypto';
import type {SourceFile} from 'typescript/ast';
import {hasModifier, type Kinds, type Syntax} from './outline.js';

/** In place of a name: the module as a whole. */
export const WHOLE = '';

/** In place of an export's name: what a module adds to the globals, or to another module. */
export const GLOBAL = '(global)';

export interface Declaration {
	locals: string[];
	exports: string[];
	/** Of its text, by depth, apart from the last. */
	hashes: string[];
}

/** One name of an import or export statement. */
export interface Link extends Declaration {
	/** The module specifier; undefined when a local name is exported. */
	from: string | undefined;
	source: string;
}

export const WORD = /[\p{ID_Continue}$]+/gu;
/** Comments that change how code is checked. */
const DIRECTIVE = /@(deprecated|internal|ts-).*|\/\/\/\s*<.*/g;

export const hash = (text: string) => createHash('md5').update(text).digest('base64');
export const directivesIn = (file: SourceFile, node: Syntax) =>
	file.text.slice(node.pos, node.getStart(file)).match(DIRECTIVE) ?? '';

export function linksOf(statement: Syntax, file: SourceFile, K: Kinds): Link[] {
	const {importClause, exportClause, moduleSpecifier} = statement;
	const isImport = statement.kind === K.ImportDeclaration;
	const isTypeOnly = /^\w+\s*(\/\*.*?\*\/\s*)*type\b/s.test(statement.getText(file));
	const manner = `${directivesIn(file, statement)} ${isTypeOnly} ${file.text.slice(moduleSpecifier?.getStart(file) ?? statement.end, statement.end)}`;
	const link = (source: string, name = WHOLE, text = ''): Link => {
		const hashed = hash(`${source} ${text} ${manner}`);
		const [locals, exports] = isImport ? [[name], []] : [[], [name]];
		return {from: moduleSpecifier?.text, source, locals, exports, hashes: [hashed, hashed]};
	};
	const list = isImport ? importClause?.namedBindings : exportClause;
	const named = [...(list?.elements ?? [])].map(each => {
		const source = (each.propertyName ?? each.name)?.text ?? WHOLE;
		return link(source, each.name?.text, `${directivesIn(file, each)}${each.getText(file)}`);
	});
	const namespace = list?.name || (!isImport && !list) ? [link(WHOLE, list?.name?.text)] : [];
	// A default import of a CommonJS module is the whole module.
	const byDefault = importClause?.name
		? ['default', WHOLE].map(source => link(source, importClause.name?.text, 'default'))
		: [];
	return [...named, ...namespace, ...byDefault];
}

const AUGMENTATION = /declare\s+(?:global\b|module\s*(['"])(.*?)\1)/y;

/** For `declare global` and `declare module '…'`. `from` is the module's specifier. */
export function augmentationIn(statement: Syntax, file: SourceFile): {from: string | undefined} | undefined {
	AUGMENTATION.lastIndex = statement.getStart(file);
	const match = AUGMENTATION.exec(file.text);
	return match ? {from: match[2]} : undefined;
}

/** Inside an augmentation, any name can be one of the augmented module's exports. */
export function augmentationLinks(statement: Syntax, file: SourceFile): Link[] {
	const from = augmentationIn(statement, file)?.from;
	const words = new Set(from === undefined ? [] : statement.getText(file).match(WORD));
	return Array.from(words, source => ({from, source, locals: [], exports: [GLOBAL], hashes: []}));
}

export function namesOf(statement: Syntax, file: SourceFile, K: Kinds): Pick<Declaration, 'locals' | 'exports'> {
	if (augmentationIn(statement, file)) return {locals: [], exports: [GLOBAL]};
	const declared = [...(statement.declarationList?.declarations ?? [statement])];
	const locals = declared.flatMap(({name}) => name?.getText(file).match(WORD) ?? []);
	const isDefault =
		hasModifier(statement, K.DefaultKeyword) ||
		(statement.kind === K.ExportAssignment && /^export\s+default\b/.test(statement.getText(file)));
	if (isDefault) return {locals, exports: ['default']};
	// A statement that declares nothing may still narrow a variable or add a property to a function.
	if (locals.length === 0) return {locals, exports: [WHOLE]};
	return {locals, exports: hasModifier(statement, K.ExportKeyword) ? locals : []};
}
