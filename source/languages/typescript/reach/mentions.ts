/** Finds the names that a piece of code refers to. Invariant: there may be too many, but never too few. */
import type {Kinds, Syntax} from './outline.js';
import {type Link, WHOLE} from './statement-names.js';

export interface Reference {
	/** A name with the properties that follow it, such as `util.clone`. */
	chain: string;
	position: number;
}

const LOAD = '$import';
const nameFor = (specifier: string) => `${LOAD}${Buffer.from(specifier).toString('hex')}`;

export const headOf = (chain: string): string => (chain.includes('.') ? chain.slice(0, chain.indexOf('.')) : chain);

/** Each `import('…')` among the references, as if it were a namespace import under a made-up name. */
export function loadLinks(references: readonly Reference[]): Link[] {
	const names = new Set(references.filter(({chain}) => chain.startsWith(LOAD)).map(({chain}) => headOf(chain)));
	return Array.from(names, name => {
		const from = Buffer.from(name.slice(LOAD.length), 'hex').toString();
		return {from, source: WHOLE, locals: [name], exports: [], hashes: []};
	});
}

/** Nodes for which `isWanted` is false are passed over, with all that they hold. */
export function referencesIn(statement: Syntax, Kind: Kinds, isWanted = (_: Syntax) => true): Reference[] {
	const members = new Set([
		...[Kind.PropertySignature, Kind.PropertyDeclaration, Kind.PropertyAssignment, Kind.PropertyAccessExpression],
		...[Kind.MethodSignature, Kind.MethodDeclaration, Kind.GetAccessor, Kind.SetAccessor, Kind.JsxAttribute],
	]);
	const references: Reference[] = [];

	function chainOf(node: Syntax | undefined): string | undefined {
		if (node?.kind === Kind.Identifier) return node.text;
		const isQualified = node?.kind === Kind.QualifiedName;
		if (!node || (!isQualified && node.kind !== Kind.PropertyAccessExpression)) return undefined;
		const start = chainOf(isQualified ? node.left : node.expression);
		return start && `${start}.${(isQualified ? node.right : node.name)?.text}`;
	}

	/** The specifier of an `import('…')` or a `require('…')`. Any other argument gives no type. */
	function loadedBy(node: Syntax): Syntax | undefined {
		if (node.kind === Kind.ImportType) return node.argument?.literal;
		if (node.kind === Kind.ExternalModuleReference) return node.expression;
		const callee = node.kind === Kind.CallExpression ? node.expression?.kind : undefined;
		return callee === Kind.ImportKeyword || callee === Kind.MetaProperty ? node.arguments?.[0] : undefined;
	}

	// Not by recursion, since a long chain of operators or calls is a very deep tree.
	const waiting = [statement];
	for (let node = waiting.pop(); node; node = waiting.pop()) {
		const chain = chainOf(node);
		if (chain) {
			references.push({chain, position: node.pos});
			continue;
		}
		const specifier = loadedBy(node)?.text;
		if (specifier !== undefined) {
			const taken = node.kind === Kind.ImportType ? chainOf(node.qualifier) : undefined;
			references.push({chain: nameFor(specifier) + (taken ? `.${taken}` : ''), position: node.pos});
		}
		const ownName = members.has(node.kind) && node.name?.kind === Kind.Identifier ? node.name : undefined;
		node.forEachChild(child => {
			if (child !== ownName && isWanted(child)) waiting.push(child);
		});
	}
	return references;
}
