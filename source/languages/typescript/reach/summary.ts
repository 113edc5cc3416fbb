/** What a module declares, imports and exports, and which of those names each statement mentions. */
import type {SourceFile} from 'typescript/ast';
import {addNew, addTo} from '../../../system/collections.js';
import {headOf, loadLinks, type Reference, referencesIn} from './mentions.js';
import {type Kinds, type Syntax, sealedValueOf, statementOutlineOf} from './outline.js';
import {
	augmentationIn,
	augmentationLinks,
	type Declaration,
	directivesIn,
	type Link,
	linksOf,
	namesOf,
	textHash,
	WHOLE,
	WORD,
} from './statement-names.js';

/** How much of a statement is read: its outline, also the bodies that infer return types, or all of it. */
export const DEPTHS = {outline: 0, inferring: 1, all: 2} as const;
export type Depth = (typeof DEPTHS)[keyof typeof DEPTHS];

export interface Mention {
	/** A name and the properties after it, such as `util.clone`. */
	chain: string;
	depth: Depth;
	by: Declaration;
}

type Use = Omit<Mention, 'by'>;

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

/** The modules that the compiler imports by itself. */
const isImportedUnasked = (file: string): boolean => /(^|\/)(jsx-(dev-)?runtime|tslib)[./]/.test(file);

/** Whether other files can see all that this one declares without importing it. */
function isGlobalThroughout(file: SourceFile, Kind: Kinds): boolean {
	const isModule = file.externalModuleIndicator || file.commonJsModuleIndicator;
	const hasGlobalName = [...file.statements].some(({kind}) => kind === Kind.NamespaceExportDeclaration);
	return !isModule || hasGlobalName || isImportedUnasked(file.fileName);
}

/** Whether files that do not import this one can still depend on it. */
export function affectsGlobals(file: SourceFile, Kind: Kinds): boolean {
	if (file.fileName.endsWith('.json')) return false;
	return isGlobalThroughout(file, Kind) || [...file.statements].some(each => augmentationIn(each, Kind));
}

/** JavaScript, JSON and declaration files export in other ways. */
export const isTypeScriptSource = (file: SourceFile): boolean =>
	/\.[cm]?tsx?$/.test(file.fileName) && !file.isDeclarationFile;

/** A JSX pragma hides a mention. */
const canSummarise = (file: SourceFile, Kind: Kinds): boolean =>
	isTypeScriptSource(file) && !isGlobalThroughout(file, Kind) && !/@jsx\b/.test(file.text);

/** Names are joined with dots and compared as text, which fails for `export {a as "b.c"}` and for an escape. */
function hasUnusualName(
	file: SourceFile,
	linking: readonly Syntax[],
	links: readonly Link[],
	Kind: Kinds,
): boolean {
	const isWord = (name: string) => name === WHOLE || name.match(WORD)?.[0] === name;
	if (!links.every(({source, locals, exports}) => [source, ...locals, ...exports].every(isWord))) return true;
	if (linking.some(statement => /\bas\s*(''|"")|(''|"")\s*as\b/.test(statement.getText(file)))) return true;
	const hasEscape = (node: Syntax): boolean =>
		node.kind === Kind.Identifier ? node.getText(file).includes('\\') : !!node.forEachChild(hasEscape);
	return file.text.includes('\\u') && hasEscape(file);
}

/** How deep into the statement each reference lies. */
function withDepths(
	references: readonly Reference[],
	{cut, inferring}: ReturnType<typeof statementOutlineOf>,
): Use[] {
	const infers = new Set(inferring);
	let next = 0;
	return references
		.toSorted((a, b) => a.position - b.position)
		.map(({chain, position}) => {
			while ((cut[next]?.body?.end ?? Number.POSITIVE_INFINITY) <= position) next++;
			const around = cut[next];
			if (!around?.body || position < around.body.pos) return {chain, depth: DEPTHS.outline};
			return {chain, depth: infers.has(around) ? DEPTHS.inferring : DEPTHS.all};
		});
}

const inOutline = (references: readonly Reference[]): Use[] =>
	references.map(({chain}) => ({chain, depth: DEPTHS.outline}));

/** `jsxFactory` is the compiler option: JSX mentions it without naming it. */
export function summarise(file: SourceFile, Kind: Kinds, jsxFactory = 'React'): Summary | undefined {
	if (!canSummarise(file, Kind)) return undefined;
	const isLink = ({kind}: Syntax) => kind === Kind.ImportDeclaration || kind === Kind.ExportDeclaration;
	const statements: Syntax[] = [...file.statements];
	const linking = statements.filter(isLink);
	const written = linking.flatMap(statement => linksOf(statement, file, Kind));
	if (hasUnusualName(file, linking, written, Kind)) return undefined;
	const named = statements
		.filter(each => !isLink(each))
		.map(statement => ({statement, references: referencesIn(statement, Kind), ...namesOf(statement, file, Kind)}));
	const loads = loadLinks(named.flatMap(({references}) => references));
	const links = structuredClone([
		...written,
		...loads,
		...statements.flatMap(each => augmentationLinks(each, file, Kind)),
	]);
	const known = new Set([...links, ...named].flatMap(({locals}) => locals));
	const isMutable = ({declarationList}: Syntax) =>
		declarationList && /^(let|var)\b/.test(declarationList.getText(file));
	const mutable = new Set(named.filter(({statement}) => isMutable(statement)).flatMap(({locals}) => locals));
	const implied = file.fileName.endsWith('x') ? [{chain: headOf(jsxFactory), depth: DEPTHS.outline}] : [];
	const summary: Summary = {declarations: [...links], links, mentions: new Map()};

	const sealed = named.filter(({statement}) => sealedValueOf(statement, Kind));
	const withWrittenType = new Set(sealed.flatMap(({locals}) => locals));

	function mention(chain: string, depth: Depth, by: Declaration): void {
		// Copied, or the name would keep the file's whole text in memory.
		const copy = structuredClone(chain);
		addTo(summary.mentions, headOf(copy), {chain: copy, depth, by});
	}

	/** `texts` are by depth. `readsValues` is false for text that is all types, with no `typeof`. */
	function declare(
		names: Pick<Declaration, 'locals' | 'exports'>,
		texts: string[],
		uses: Use[],
		readsValues = true,
	): void {
		const by = {...structuredClone(names), hashes: [textHash(`${texts[0]}`), textHash(`${texts[0]}\0${texts[1]}`)]};
		summary.declarations.push(by);
		const seen = new Set<string>();
		for (const {chain, depth} of [...implied, ...uses].sort((a, b) => a.depth - b.depth)) {
			if (!known.has(headOf(chain)) || !addNew(seen, chain)) continue;
			mention(chain, depth, by);
			if (readsValues && withWrittenType.has(headOf(chain))) mention(narrowed(headOf(chain)), depth, by);
		}
	}

	if (statements[0]) {
		// A change to the `/// <reference>` lines changes the module as a whole.
		const referenceLines = `${directivesIn(file, statements[0])}`.match(/\/\/\/.*/)?.[0] ?? '';
		declare({locals: [], exports: [WHOLE]}, [referenceLines], []);
	}
	// What a statement sees of a variable depends on the statements that have run before it.
	let steps = 0;
	for (const {statement, references, locals, exports} of named) {
		const text = statement.getText(file);
		const lead = `${steps} ${directivesIn(file, statement)} `;
		const value = sealedValueOf(statement, Kind);
		if (value) {
			const head = file.text.slice(statement.getStart(file), value.pos);
			const inHead = inOutline(references.filter(({position}) => position < value.pos));
			const inValue = inOutline(references.filter(({position}) => position >= value.pos));
			declare({locals, exports}, [lead + head], inHead, READS_VALUES.test(head));
			const effects = exports.filter(name => name === WHOLE);
			declare({locals: locals.map(narrowed), exports: effects}, [value.getText(file)], inValue);
		} else {
			const shape = statementOutlineOf(statement, file, Kind);
			const bodies = shape.inferring.map(({body}) => body?.getText(file)).join('\n');
			const isType = statement.kind === Kind.InterfaceDeclaration || statement.kind === Kind.TypeAliasDeclaration;
			const uses = withDepths(references, shape);
			declare({locals, exports}, [lead + shape.outline, bodies], uses, !isType || READS_VALUES.test(text));
		}
		if (exports.includes(WHOLE)) steps++;
		// An assignment anywhere, even in a sealed body, changes how a variable is narrowed inside closures.
		const assigned = references.map(({chain}) => headOf(chain)).filter(name => mutable.has(name));
		if (assigned.length > 0) declare({locals: [...new Set(assigned)], exports: []}, [text], inOutline(references));
	}
	return summary;
}
