/**
 * Which exports a module takes from each of its imports, read from its syntax tree. This costs a fraction of a summary,
 * and shows that most changes pass the module by. Invariant: there may be too many names, but never too few.
 */
import {type SourceFile, SyntaxKind} from 'typescript/ast';
import {groupBy} from '../../../system/collections.js';
import {headOf, referencesIn} from '../reach/mentions.js';
import type {TakenNames} from '../reach/name-flow.js';
import type {Syntax} from '../reach/outline.js';

/** The module's references, such as `util.clone`, by their first name. */
function referencesByHead(source: SourceFile) {
	const statements = [...source.statements].filter(({kind}) => kind !== SyntaxKind.ImportDeclaration);
	const references = statements.flatMap(statement => referencesIn(statement, SyntaxKind));
	return groupBy(references, ({chain}) => headOf(chain));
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
