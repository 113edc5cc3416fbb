/**
 * A top-level statement without the function bodies that no other file can depend on.
 * Invariant: a body is cut only if a written type seals it off, or if it is listed as inferring. Private and
 * `@internal` members stay in, which is where comparing declaration files alone goes wrong.
 */
import type {Node, SourceFile, SyntaxKind} from 'typescript/ast';

/** The parts of a syntax node that are read here. TypeScript 5, 6 and 7 agree on them, but not on the kinds' numbers. */
export type Syntax = Node & {
	text?: string;
	name?: Syntax;
	propertyName?: Syntax;
	type?: Syntax;
	body?: Syntax;
	initializer?: Syntax;
	modifiers?: readonly Syntax[];
	members?: readonly Syntax[];
	elements?: readonly Syntax[];
	declarations?: readonly Syntax[];
	declarationList?: Syntax;
	importClause?: Syntax;
	exportClause?: Syntax;
	namedBindings?: Syntax;
	moduleSpecifier?: Syntax;
	expression?: Syntax;
	left?: Syntax;
	right?: Syntax;
	operator?: SyntaxKind;
	operatorToken?: Syntax;
	argument?: Syntax;
	arguments?: readonly Syntax[];
	literal?: Syntax;
	qualifier?: Syntax;
};
export type Kinds = typeof SyntaxKind;

export const hasModifier = (node: Syntax, kind: SyntaxKind): boolean =>
	!!node.modifiers?.some(modifier => modifier.kind === kind);

/** The compiler reads the body of such a function as part of the code around it. */
export function isCalledAtOnce(node: Syntax, Kind: Kinds): boolean {
	let callee = node;
	while (callee.parent.kind === Kind.ParenthesizedExpression) callee = callee.parent;
	return callee.parent.kind === Kind.CallExpression && (callee.parent as Syntax).expression === callee;
}

interface Outline {
	outline: string;
	/** The functions whose bodies are cut, in order. */
	cut: Syntax[];
	/** The cut functions that are exported, and whose return type comes from the body and shows in declarations. */
	inferring: Syntax[];
}

export function statementOutlineOf(statement: Syntax, file: SourceFile, Kind: Kinds): Outline {
	const functions = [
		...[Kind.FunctionDeclaration, Kind.FunctionExpression, Kind.ArrowFunction],
		...[Kind.MethodDeclaration, Kind.GetAccessor, Kind.SetAccessor, Kind.Constructor],
	];
	// A property with neither a type nor a value takes its type from the constructor.
	const isTyped = (member: Syntax) => member.kind !== Kind.PropertyDeclaration || member.type || member.initializer;
	const isSealed = (node: Syntax) =>
		node.kind === Kind.Constructor
			? (node.parent as Syntax).members?.every(isTyped)
			: node.type || node.kind === Kind.SetAccessor;
	const isDeclaredAsIs = (node: Syntax) =>
		node === statement ||
		(node.parent === statement &&
			node.kind === Kind.MethodDeclaration &&
			!hasModifier(node, Kind.PrivateKeyword)) ||
		(node.parent.kind === Kind.VariableDeclaration && node.parent.parent.parent === statement);

	const cut: Syntax[] = [];
	const inferring: Syntax[] = [];
	let outline = '';
	let from = statement.getStart(file);
	const visit = (node: Syntax): void => {
		if (!functions.includes(node.kind) || !node.body) {
			if (node.kind !== Kind.ClassStaticBlockDeclaration) node.forEachChild(visit);
			return;
		}
		if (isCalledAtOnce(node, Kind)) return;
		if (!isSealed(node)) {
			if (!hasModifier(statement, Kind.ExportKeyword) || !isDeclaredAsIs(node)) return;
			inferring.push(node);
		}
		// Whether a function expression uses `this` changes how type arguments are inferred from it.
		const isExpression = node.kind === Kind.FunctionExpression || node.parent.kind === Kind.ObjectLiteralExpression;
		const usesThis = isExpression && /\bthis\b/.test(file.text.slice(node.body.pos, node.body.end));
		outline += `${file.text.slice(from, node.body.pos)} {${usesThis ? 'this' : ''}}`;
		from = node.body.end;
		cut.push(node);
	};
	visit(statement);
	return {outline: outline + file.text.slice(from, statement.end), cut, inferring};
}

/** The value in `const name: Type = value`. Other files see only the written type. */
export function sealedValueOf({declarationList}: Syntax, Kind: Kinds): Syntax | undefined {
	const [variable, ...others] = declarationList?.declarations ?? [];
	return others.length === 0 && variable?.type && variable.name?.kind === Kind.Identifier
		? variable.initializer
		: undefined;
}
