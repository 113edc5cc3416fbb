/** The names that one top-level statement declares, imports or exports. */
import {createHash} from 'node:crypto';
import type {SourceFile} from 'typescript/ast';
import {altersFlow} from './flow-effects.js';
import {hasModifier, type Kinds, type Syntax} from './outline.js';

/** In place of a name: the module as a whole. */
export const WHOLE = '';

/** In place of an export's name: what a module adds to the globals, or to another module. */
export const GLOBAL = '(global)';

export interface Declaration {
	locals: string[];
	exports: string[];
	/** Hashes of the text, to the depths `outline` and `inferring`. */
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

export const textHash = (text: string) => createHash('md5').update(text).digest('base64');
export const directivesIn = (file: SourceFile, node: Syntax) =>
	file.text.slice(node.pos, node.getStart(file)).match(DIRECTIVE) ?? '';

export function linksOf(statement: Syntax, file: SourceFile, Kind: Kinds): Link[] {
	const {importClause, exportClause, moduleSpecifier} = statement;
	const isImport = statement.kind === Kind.ImportDeclaration;
	const list = isImport ? importClause?.namedBindings : exportClause;
	// Before the list of names stands `type` or `defer`, and after it the specifier and its attributes.
	const opening = file.text.slice(statement.getStart(file), (list ?? moduleSpecifier ?? statement).pos);
	const closing = file.text.slice(moduleSpecifier?.getStart(file) ?? statement.end, statement.end);
	const manner = `${directivesIn(file, statement)} ${opening} ${closing}`;
	const link = (source: string, name = WHOLE, text = ''): Link => {
		const hashed = textHash(`${source} ${text} ${manner}`);
		const locals = isImport ? [name] : [];
		const exports = isImport ? [] : [name];
		return {from: moduleSpecifier?.text, source, locals, exports, hashes: [hashed, hashed]};
	};
	const named = [...(list?.elements ?? [])].map(each => {
		const source = (each.propertyName ?? each.name)?.text ?? WHOLE;
		return link(source, each.name?.text, `${directivesIn(file, each)}${each.getText(file)}`);
	});
	const isStarExport = !isImport && !list;
	const namespace = list?.name || isStarExport ? [link(WHOLE, list?.name?.text)] : [];
	// A default import of a CommonJS module is the whole module.
	const byDefault = importClause?.name
		? ['default', WHOLE].map(source => link(source, importClause.name?.text, 'default'))
		: [];
	return [...named, ...namespace, ...byDefault];
}

/** For `declare global` and `declare module '…'`. `from` is the module's specifier. */
export function augmentationIn(statement: Syntax, Kind: Kinds): {from: string | undefined} | undefined {
	if (statement.kind !== Kind.ModuleDeclaration) return undefined;
	if (statement.name?.kind === Kind.StringLiteral) return {from: statement.name.text};
	return statement.name?.text === 'global' ? {from: undefined} : undefined;
}

/** Inside an augmentation, any name can be one of the augmented module's exports. */
export function augmentationLinks(statement: Syntax, file: SourceFile, Kind: Kinds): Link[] {
	const from = augmentationIn(statement, Kind)?.from;
	const words = new Set(from === undefined ? [] : statement.getText(file).match(WORD));
	return Array.from(words, source => ({from, source, locals: [], exports: [GLOBAL], hashes: []}));
}

export function namesOf(statement: Syntax, file: SourceFile, Kind: Kinds): Pick<Declaration, 'locals' | 'exports'> {
	if (augmentationIn(statement, Kind)) return {locals: [], exports: [GLOBAL]};
	const declared = [...(statement.declarationList?.declarations ?? [statement])];
	const locals = declared.flatMap(({name}) => name?.getText(file).match(WORD) ?? []);
	const isDefault =
		hasModifier(statement, Kind.DefaultKeyword) ||
		(statement.kind === Kind.ExportAssignment && /^export\s+default\b/.test(statement.getText(file)));
	// A statement that declares nothing may still narrow a variable or add a property to a function.
	const hasEffects = (locals.length === 0 && !isDefault) || altersFlow(statement, Kind);
	const named = hasModifier(statement, Kind.ExportKeyword) ? locals : [];
	return {locals, exports: [...(isDefault ? ['default'] : named), ...(hasEffects ? [WHOLE] : [])]};
}
