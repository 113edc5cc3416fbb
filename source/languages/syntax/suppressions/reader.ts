/** What a language tells of the suppressions in a file. Offsets count in the text as `plainText` gives it. */
import type {LspDiagnostic} from '../../../model/diagnostics.js';
import type {TextSpan} from '../../../system/lined-text.js';
import type {SyntaxNode} from '../../../system/syntax-trees.js';

export interface SuppressionKind {
	/** Quotes nothing of the file. */
	label: string;
	/** Whether it has any effect on this tool's finding, wherever that lies. */
	hides(diagnostic: LspDiagnostic, rules: readonly string[]): boolean;
}

/** A name that has lost its type, so that problems go away where it is used. */
export interface UntypedName {
	name: string;
	/** A `callee` takes any argument. A `type` also shows in messages. */
	role: 'value' | 'callee' | 'type';
	/** Where it can be used in its own file. */
	scope: TextSpan;
	/** How other files come by it, if they can. */
	shared?: 'imported' | 'global';
	/** The class or type that it is a member of. */
	owner?: string;
	/** Where it is declared, if it hides something only when that declaration is not new. */
	declaredAt?: number;
}

export interface FoundSuppression extends SuppressionKind {
	/** Its own words. */
	span: TextSpan;
	/** The code in which it hides the problems that start there. */
	covers: TextSpan;
	/** The rules that it names. With none, it is for all. */
	rules: readonly string[];
	/** An escape from the types can have an effect anywhere in its statement. */
	statement?: TextSpan;
	names?: readonly UntypedName[];
	/** Other files that it covers, each as a folder or as a path without its extension. */
	modules?: readonly string[];
	/** It is the lack of a directive, which tells something only where there was one. */
	isAbsence?: boolean;
}

export interface SuppressionReader {
	extensions: readonly string[];
	/** Matches every line that may hold a suppression. */
	hint: RegExp;
	/** Matches a text that ends within a suppression of several lines. */
	unfinished?: RegExp;
	/** Matches every line whose removal may suppress something. */
	removalHint?: RegExp;
	read(path: string, text: string): Promise<FoundSuppression[]>;
}

export const WHOLE_FILE: TextSpan = {start: 0, end: Number.POSITIVE_INFINITY};

/** Each step up costs a search from the root, so a very deep tree is not climbed to its top. */
const MOST_ANCESTORS = 24;

export const spanOfNode = (first: SyntaxNode, last = first): TextSpan => ({
	start: first.startIndex,
	end: last.endIndex,
});

/** The node, and those above it, nearest first. */
export function* nodesUpFrom(node: SyntaxNode | null): Generator<SyntaxNode> {
	for (let at = node, steps = 0; at && steps < MOST_ANCESTORS; at = at.parent, steps++) yield at;
}

export function nearestNode(node: SyntaxNode | null, type: RegExp): SyntaxNode | undefined {
	for (const each of nodesUpFrom(node)) if (type.test(each.type)) return each;
	return undefined;
}

/** The nearest node above this one that is not of these types. */
export function nodeBeyond(node: SyntaxNode, passed: RegExp): SyntaxNode | undefined {
	for (const each of nodesUpFrom(node.parent)) if (!passed.test(each.type)) return each;
	return undefined;
}

/** An expression's statement, and the part of that which is checked as one with it: an argument, say. */
export function surroundingsOf(
	node: SyntaxNode,
	types: {statement: RegExp; part: RegExp; list: RegExp},
): {covers: TextSpan; statement: TextSpan} {
	let part: SyntaxNode | undefined;
	let last = node;
	for (const each of nodesUpFrom(node)) {
		if (types.list.test(each.type)) part ??= last;
		if (types.part.test(each.type)) part ??= each;
		last = each;
		if (types.statement.test(each.type)) break;
	}
	const body = last.childForFieldName('body') ?? last.childForFieldName('consequence');
	const isInHead = body && body.startIndex >= node.endIndex;
	const statement = {start: last.startIndex, end: isInHead ? body.startIndex : last.endIndex};
	return {covers: part ? spanOfNode(part) : statement, statement};
}

export const rulesListed = (list = ''): string[] => list.split(/[\s,]+/).filter(Boolean);

/** Whether a directive with these rules is for the one that `matches`. */
export const isForRule = (rules: readonly string[], matches: (rule: string) => boolean): boolean =>
	rules.length === 0 || rules.some(matches);

/** Pairs the directives that turn rules off with those that turn them on again. Give them in the file's order. */
export class DisabledRegions {
	#open: FoundSuppression[] = [];

	open(kind: SuppressionKind, span: TextSpan, rules: readonly string[]): FoundSuppression {
		const region = {...kind, span, rules, covers: {start: span.start, end: WHOLE_FILE.end}};
		this.#open.push(region);
		return region;
	}

	close({label}: SuppressionKind, end: number, rules: readonly string[]): void {
		this.#open = this.#open.filter(region => {
			const endsAll = rules.length === 0;
			const endsItsRules = region.rules.length > 0 && region.rules.every(rule => rules.includes(rule));
			const ends = region.label === label && (endsAll || endsItsRules);
			if (ends) region.covers.end = end;
			return !ends;
		});
	}
}
