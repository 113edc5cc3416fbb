/**
 * What of a module's text can reach the types that other files see.
 * Invariant: text is left out only when the language guarantees that no other file depends on it. That is the
 * body of a function with a written return type, and a declaration that nothing exported leads to. Private and
 * `@internal` members stay in, which is where comparing declaration files alone goes wrong.
 */
import type {Node, SourceFile, Statement, SyntaxKind} from 'typescript/ast';

/** The parts of a syntax node that are read here. TypeScript 5, 6 and 7 agree on them, but not on the kinds' numbers. */
type Syntax = Node & {
	name?: Syntax;
	type?: Syntax;
	body?: Syntax;
	initializer?: Syntax;
	modifiers?: readonly Syntax[];
	members?: readonly Syntax[];
	declarationList?: Syntax & {declarations: readonly Syntax[]};
	importClause?: Syntax & {namedBindings?: Syntax & {elements?: readonly Syntax[]}};
};
type Kinds = typeof SyntaxKind;

export interface Surface {
	/** If this differs, importers must be checked again. */
	fixed: string;
	/** What only feeds the inferred return types of `inferring`. If this alone differs, declarations decide. */
	inferred: string;
	inferring: Node[];
}

interface Piece {
	names: string[];
	isRoot: boolean;
	whole: string;
	outline: string;
	inferring: Syntax[];
}

const WORD = /[\p{ID_Continue}$]+/gu;
/** Comments that change how code is checked. */
const DIRECTIVE = /@(deprecated|internal|jsx|ts-).*|\/\/\/\s*<.*/g;
const wordsOf = (text: string): string[] => text.match(WORD) ?? [];

function outlineOf(statement: Syntax, file: SourceFile, K: Kinds, isExported: boolean) {
	const has = (node: Syntax, kind: SyntaxKind) => node.modifiers?.some(modifier => modifier.kind === kind);
	const functions = [
		K.FunctionDeclaration,
		K.FunctionExpression,
		K.ArrowFunction,
		K.MethodDeclaration,
		K.GetAccessor,
	];
	// A property with neither a type nor a value takes its type from the constructor.
	const isTyped = (member: Syntax) => member.kind !== K.PropertyDeclaration || member.type || member.initializer;
	const isSealed = (node: Syntax) =>
		node.kind === K.Constructor
			? (node.parent as Syntax).members?.every(isTyped)
			: node.type || node.kind === K.SetAccessor;
	const isDeclaredAsIs = (node: Syntax) =>
		node === statement ||
		(node.parent === statement && node.kind === K.MethodDeclaration && !has(node, K.PrivateKeyword)) ||
		(node.parent.kind === K.VariableDeclaration && node.parent.parent.parent === statement);

	const inferring: Syntax[] = [];
	let outline = '';
	let from = statement.getStart(file);
	const visit = (node: Syntax): void => {
		const isFunction = functions.includes(node.kind) || node.kind === K.Constructor || node.kind === K.SetAccessor;
		if (!isFunction || !node.body) {
			if (node.kind !== K.ClassStaticBlockDeclaration) node.forEachChild(visit);
			return;
		}
		if (!isSealed(node)) {
			if (!isExported || !isDeclaredAsIs(node)) return;
			inferring.push(node);
		}
		// Whether a function expression uses `this` changes how type arguments are inferred from it.
		const isExpression = node.kind === K.FunctionExpression || node.parent.kind === K.ObjectLiteralExpression;
		const usesThis = isExpression && /\bthis\b/.test(file.text.slice(node.body.pos, node.body.end));
		outline += `${file.text.slice(from, node.body.pos)} {${usesThis ? 'this' : ''}}`;
		from = node.body.end;
	};
	visit(statement);
	return {outline: outline + file.text.slice(from, statement.end), inferring};
}

/** One piece for each imported name, so that importing one more for a function's body changes nothing. */
function importPieces({importClause: clause, end}: Syntax, file: SourceFile): Piece[] | undefined {
	// JSX refers to imports without naming them.
	if (!clause || file.fileName.endsWith('x')) return undefined;
	const bindings = clause.namedBindings;
	const origin = `${/^type\b/.test(clause.getText(file))} ${file.text.slice(clause.end, end).trim()}`;
	const named = [...(bindings?.elements ?? (bindings ? [bindings] : []))].map(each => `{${each.getText(file)}}`);
	return [...named, ...(clause.name ? [clause.name.getText(file)] : [])].map(binding => {
		const text = `${binding} ${origin}`;
		return {names: wordsOf(binding), isRoot: false, whole: text, outline: text, inferring: []};
	});
}

function piecesOf(statement: Statement & Syntax, file: SourceFile, K: Kinds): Piece[] {
	const imports = statement.kind === K.ImportDeclaration && importPieces(statement, file);
	if (imports) return imports;
	const isExported = !!statement.modifiers?.some(({kind}) => kind === K.ExportKeyword);
	const declared = statement.declarationList?.declarations ?? [statement];
	const names = [...declared].flatMap(({name}) => (name ? wordsOf(name.getText(file)) : []));
	// A statement that declares nothing may still narrow a variable or add a property to a function.
	const isRoot = isExported || names.length === 0 || statement.kind === K.ModuleDeclaration;
	const directives = file.text.slice(statement.pos, statement.getStart(file)).match(DIRECTIVE)?.join() ?? '';
	const {outline, inferring} = outlineOf(statement, file, K, isExported);
	return [{names, isRoot, whole: directives + statement.getText(file), outline: directives + outline, inferring}];
}

const isMutable = ({outline}: Piece) => /^(export\s+)?(let|var)\s/m.test(outline);

export function surfaceOf(file: SourceFile, K: Kinds): Surface {
	const pieces = [...file.statements].flatMap(statement => piecesOf(statement, file, K));
	const declaring = new Map<string, Piece[]>();
	for (const piece of pieces) {
		for (const name of piece.names) {
			if (!declaring.get(name)?.push(piece)) declaring.set(name, [piece]);
		}
	}
	const bodiesOf = (piece: Piece) => piece.inferring.map(({body}) => body?.getText(file)).join('\n');
	const reach = (start: Piece[], textOf: (piece: Piece) => string): Piece[] => {
		const reached = new Set(start);
		for (const piece of reached) {
			for (const word of new Set(wordsOf(textOf(piece))))
				for (const each of declaring.get(word) ?? []) reached.add(each);
		}
		return pieces.filter(piece => reached.has(piece));
	};
	const render = (textOf: (piece: Piece) => string): string => {
		const reached = reach(
			pieces.filter(({isRoot}) => isRoot),
			textOf,
		);
		// An assignment anywhere, even in a body, changes how a variable is narrowed inside closures.
		const mutable = new Set(reached.filter(isMutable).flatMap(({names}) => names));
		const assigning =
			mutable.size > 0 ? pieces.filter(({whole}) => wordsOf(whole).some(word => mutable.has(word))) : [];
		return [...reached.map(textOf), ...assigning.map(({whole}) => whole)].join('\0');
	};
	const header = file.text.slice(0, file.statements[0]?.getStart(file)).match(DIRECTIVE)?.join() ?? '';
	return {
		fixed: header + render(({outline}) => outline),
		inferred: render(piece => `${piece.outline}\n${bodiesOf(piece)}`),
		inferring: pieces.flatMap(({inferring}) => inferring),
	};
}

/** Whether files that do not import this one can still depend on it. */
export function isGlobal(file: SourceFile): boolean {
	if (file.fileName.endsWith('.json')) return false;
	return (
		!(file.externalModuleIndicator || file.commonJsModuleIndicator) ||
		/\bdeclare\s+(global|module)\b|\bexport\s+as\s+namespace\b/.test(file.text) ||
		// The compiler imports these by itself.
		/(^|\/)(jsx-(dev-)?runtime|tslib)[./]/.test(file.fileName)
	);
}

/** Other kinds of file declare types in ways that `surfaceOf` does not follow. */
export const hasSurface = (fileName: string): boolean => /(?<!\.d)\.[cm]?tsx?$/.test(fileName);
