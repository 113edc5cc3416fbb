/**
 * Which exports a module takes from each of its imports, read from its syntax tree. This costs a fraction of a summary,
 * and shows that most changes pass the module by. Invariant: there may be too many names, but never too few.
 */
import {type SourceFile, SyntaxKind} from 'typescript/ast';
import {countBefore, groupBy} from '../../../system/collections.js';
import {headOf, referencesIn} from '../reach/mentions.js';
import type {TakenNames} from '../reach/name-flow.js';
import type {Syntax} from '../reach/outline.js';

/** Whether a node's text holds one of the names, or an escape that may spell one. Decoding the other nodes is wasted. */
function textTest(source: SourceFile, names: readonly string[]): (node: Syntax) => boolean {
	const spellings = [...names.map(name => name.replaceAll('$', '\\$')), '\\\\u'];
	const places = Array.from(source.text.matchAll(new RegExp(spellings.join('|'), 'g')), ({index}) => index);
	return ({pos, end}) => (places[countBefore(places, place => place >= pos)] ?? end) < end;
}

/** The module's references to its imported namespaces, such as `util.clone`, by their first name. Others may be among them. */
function referencesByHead(source: SourceFile) {
	const namespaces = (source.imports as readonly Syntax[])
		.map(({parent}) => (parent as Syntax).importClause?.namedBindings?.name?.text)
		.filter(name => name !== undefined);
	const mayRefer = textTest(source, namespaces);
	const isWanted = (node: Syntax) => node.kind !== SyntaxKind.ImportDeclaration && mayRefer(node);
	return groupBy(referencesIn(source, SyntaxKind, isWanted), ({chain}) => headOf(chain));
}

/** Not for JavaScript, where a comment can use an import. */
export function takenNamesIn(source: SourceFile): TakenNames {
	let references: ReturnType<typeof referencesByHead> | undefined;

	function membersOf(namespace: string): string[] | undefined {
		// JSX can use a namespace without naming it.
		if (source.fileName.endsWith('x')) return undefined;
		references ??= referencesByHead(source);
		const chains = references.get(namespace)?.map(({chain}) => chain) ?? [];
		const isUsedWhole = chains.includes(namespace);
		return isUsedWhole ? undefined : chains.map(chain => headOf(chain.slice(namespace.length + 1)));
	}

	/** Undefined for any name, as with a default import, `export *` or `import()`. */
	function namesTakenBy({importClause, exportClause}: Syntax): string[] | undefined {
		if (importClause?.name) return undefined;
		const bindings = importClause?.namedBindings ?? exportClause;
		if (bindings?.kind === SyntaxKind.NamespaceImport) return membersOf(bindings.name?.text ?? '');
		return bindings?.elements && [...bindings.elements].map(each => (each.propertyName ?? each.name)?.text ?? '');
	}

	const taken: TakenNames = new Map();
	for (const {text: from = '', parent} of source.imports as readonly Syntax[]) {
		const earlier = taken.has(from) ? taken.get(from) : [];
		const names = namesTakenBy(parent);
		taken.set(from, earlier && names && new Set([...earlier, ...names]));
	}
	return taken;
}
