/** What a module declares, imports and exports, and which of those names each statement mentions. */
import type {SourceFile} from 'typescript/ast';
import {addNew, addTo} from '../../base/collections.js';
import {ANY_IMPORT, chainsIn, headOf, loadLinks} from './mentions.js';
import {type Kinds, outlineOf, type Syntax, sealedValueOf} from './outline.js';
import {type Declaration, directivesIn, hash, type Link, linksOf, namesOf, WHOLE, WORD} from './statement-names.js';

/** How much of a statement is read: its outline, also the bodies that infer return types, or all of it. */
export const DEPTHS = {outline: 0, inferring: 1, all: 2} as const;
export type Depth = (typeof DEPTHS)[keyof typeof DEPTHS];

export interface Mention {
	/** A name and the properties after it, such as `util.clone`. */
	chain: string;
	depth: Depth;
	by: Declaration;
}

export interface Summary {
	declarations: Declaration[];
	links: Link[];
	/** By the chain's first name. */
	mentions: Map<string, Mention[]>;
}

/** `typeof` and computed keys are the only ways for a type to read a variable. */
const READS_VALUES = /\btypeof\b|[{;,/\s]\[/;

/** Stands for the type that a variable's value narrows its written type to, which only its own file can see. */
const narrowed = (name: string) => `=${name}`;

/** Whether files that do not import this one can still depend on it. */
export function isGlobal(file: SourceFile): boolean {
	if (file.fileName.endsWith('.json')) return false;
	return (
		!(file.externalModuleIndicator || file.commonJsModuleIndicator) ||
		/\bdeclare\s+(global\s*\{|module\s*['"])|\bexport\s+as\s+namespace\b/.test(file.text) ||
		// The compiler imports these by itself.
		/(^|\/)(jsx-(dev-)?runtime|tslib)[./]/.test(file.fileName)
	);
}

/** JavaScript, JSON and declaration files export in other ways, and a JSX pragma hides a mention. */
const canSummarise = (file: SourceFile): boolean =>
	/\.[cm]?tsx?$/.test(file.fileName) && !file.isDeclarationFile && !isGlobal(file) && !/@jsx\b/.test(file.text);

/** Names are followed as words in the text, which a string such as `export {a as "b.c"}` or an escape is not. */
function hasUnusualName(file: SourceFile, links: readonly Link[], K: Kinds): boolean {
	const isWord = (name: string) => name === WHOLE || name.match(WORD)?.[0] === name;
	if (!links.every(({source, locals, exports}) => [source, ...locals, ...exports].every(isWord))) return true;
	if (/\bas\s*(''|"")|(''|"")\s*as\b/.test(file.text)) return true;
	const hasEscape = (node: Syntax): boolean =>
		node.kind === K.Identifier ? node.getText(file).includes('\\') : !!node.forEachChild(hasEscape);
	return file.text.includes('\\u') && hasEscape(file);
}

/** `jsxFactory` is the compiler option: JSX mentions it without naming it. */
export function summarise(file: SourceFile, K: Kinds, jsxFactory = 'React'): Summary | undefined {
	if (!canSummarise(file)) return undefined;
	const isLink = ({kind}: Syntax) => kind === K.ImportDeclaration || kind === K.ExportDeclaration;
	const statements: Syntax[] = [...file.statements];
	const declared = statements.filter(isLink).flatMap(statement => linksOf(statement, file, K));
	const links = structuredClone(declared.concat(loadLinks(file.text)));
	if (hasUnusualName(file, links, K)) return undefined;
	const named = statements
		.filter(each => !isLink(each))
		.map(statement => ({statement, ...namesOf(statement, file, K)}));
	const known = new Set([ANY_IMPORT, ...[...links, ...named].flatMap(({locals}) => locals)]);
	const isMutable = ({declarationList}: Syntax) =>
		declarationList && /^(let|var)\b/.test(declarationList.getText(file));
	const mutable = new Set(named.filter(({statement}) => isMutable(statement)).flatMap(({locals}) => locals));
	const implied = file.fileName.endsWith('x') ? headOf(jsxFactory) : '';
	const summary: Summary = {declarations: [...links], links, mentions: new Map()};

	const withWrittenType = new Set(
		named.flatMap(({statement, locals}) => (sealedValueOf(statement, K) ? locals : [])),
	);

	function mention(chain: string, depth: Depth, by: Declaration): void {
		// Copied, or the match would keep the file's whole text in memory.
		const copy = structuredClone(chain);
		addTo(summary.mentions, headOf(copy), {chain: copy, depth, by});
	}

	/** `texts` are by depth. `readsValues` is false for text that is all types, with no `typeof`. */
	function declare(names: Pick<Declaration, 'locals' | 'exports'>, texts: string[], readsValues = true): void {
		const by = {...structuredClone(names), hashes: [hash(`${texts[0]}`), hash(`${texts[0]}\0${texts[1]}`)]};
		summary.declarations.push(by);
		const seen = new Set<string>();
		for (const depth of Object.values(DEPTHS)) {
			for (const chain of chainsIn(`${texts[depth] ?? ''}\n${implied}`)) {
				if (!known.has(headOf(chain)) || !addNew(seen, chain)) continue;
				mention(chain, depth, by);
				if (readsValues && withWrittenType.has(headOf(chain))) mention(narrowed(headOf(chain)), depth, by);
			}
		}
	}

	if (statements[0])
		declare({locals: [], exports: [WHOLE]}, [`${directivesIn(file, statements[0])}`.match(/\/\/\/.*/)?.[0] ?? '']);
	// What a statement sees of a variable depends on the statements that have run before it.
	let steps = 0;
	for (const {statement, locals, exports} of named) {
		const text = statement.getText(file);
		const lead = `${steps} ${directivesIn(file, statement)} `;
		const value = sealedValueOf(statement, K);
		if (value) {
			const written = file.text.slice(statement.getStart(file), value.pos);
			declare({locals, exports}, [lead + written], READS_VALUES.test(written));
			declare({locals: locals.map(narrowed), exports: []}, [value.getText(file)]);
		} else {
			const {outline, inferring} = outlineOf(statement, file, K);
			const bodies = inferring.map(({body}) => body?.getText(file)).join('\n');
			const isType = statement.kind === K.InterfaceDeclaration || statement.kind === K.TypeAliasDeclaration;
			declare({locals, exports}, [lead + outline, bodies, text], !isType || READS_VALUES.test(text));
		}
		if (exports.includes(WHOLE)) steps++;
		// An assignment anywhere, even in a sealed body, changes how a variable is narrowed inside closures.
		const assigned = mutable.size > 0 ? (text.match(WORD) ?? []).filter(word => mutable.has(word)) : [];
		if (assigned.length > 0) declare({locals: [...new Set(assigned)], exports: []}, [text]);
	}
	return summary;
}
