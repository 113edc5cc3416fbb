/** Tells which of the suppressions that one edit added hides a given problem. */
import {parse} from 'node:path';
import type {UntypedName} from '../../../languages/syntax/suppressions/reader.js';
import type {Suppression} from '../../../languages/syntax/suppressions/suppressions.js';
import type {LspDiagnostic} from '../../../model/diagnostics.js';
import {addTo, countBefore, groupBy, memoized} from '../../../system/collections.js';
import {LinedText, plainText, spanHolds, type TextSpan} from '../../../system/lined-text.js';
import {isWithin} from '../../../system/paths.js';
import type {ChangedText} from '../changed-text.js';
import {Alignment, isWordToken, type TextToken} from './alignment.js';
import {importedWords, lineAround, placeAfter, spanOfProblem, wordsAround} from './problem-places.js';

export interface StandingProblem {
	path: string;
	diagnostic: LspDiagnostic;
	/** Its file, as it was while the problem stood. */
	text: string;
}

type Untyped = UntypedName & {suppression: Suppression};

/** What covers more lines is found for every line, and not listed under each. */
const MOST_LINES_LISTED = 100;

/** Finds the items that may lie at an offset, without going through all. */
function indexByLine<Item>(items: readonly Item[], lined: LinedText, spanOf: (item: Item) => TextSpan) {
	const byLine = new Map<number, Item[]>();
	const wide: Item[] = [];
	for (const item of items) {
		const {start, end} = spanOf(item);
		const [first, last] = [lined.lineAt(start), lined.lineAt(end)];
		if (last - first > MOST_LINES_LISTED) wide.push(item);
		else for (let line = first; line <= last; line++) addTo(byLine, line, item);
	}
	return (offset: number): Item[] => (byLine.get(lined.lineAt(offset)) ?? []).concat(wide);
}

const withStatement = ({covers, statement = covers}: Suppression): TextSpan => ({
	start: Math.min(covers.start, statement.start),
	end: Math.max(covers.end, statement.end),
});

const hides = (suppression: Suppression, found: LspDiagnostic) => suppression.hides(found, suppression.rules);

function namesUsed(
	{message}: LspDiagnostic,
	lined: LinedText,
	place: number,
	named: (word: string) => Untyped[],
): Untyped[] {
	const inCode = wordsAround(lined, place).flatMap(({text, start}) =>
		named(text).filter(({role}) => role !== 'callee' || start < place),
	);
	const inMessage = (message.match(/[\w$]+/g) ?? []).flatMap(named).filter(({role}) => role === 'type');
	return [...inCode, ...inMessage];
}

export class Hiding {
	readonly #change: ChangedText;
	readonly #alignment: Alignment;
	readonly #added: readonly Suppression[];
	readonly #addedNear: (offset: number) => Suppression[];
	readonly #withModules: Suppression[];
	readonly #byName: Map<string, Untyped[]>;

	constructor(change: ChangedText, alignment: Alignment, added: readonly Suppression[]) {
		this.#change = change;
		this.#alignment = alignment;
		this.#added = added;
		this.#addedNear = indexByLine(added, alignment.after, withStatement);
		this.#withModules = added.filter(({modules}) => modules?.length);
		const isNew = (start?: number) =>
			start !== undefined && alignment.insertedIn({start, end: start + 1}).length > 0;
		const names = added.flatMap(suppression => (suppression.names ?? []).map(name => ({...name, suppression})));
		this.#byName = groupBy(
			names.filter(({declaredAt}) => !isNew(declaredAt)),
			({name}) => name,
		);
	}

	readonly #namesakesNear = memoized((name: string) =>
		indexByLine(this.#byName.get(name) ?? [], this.#alignment.after, ({scope}) => scope),
	);

	/** Other edits may lie between a problem's text and this one. */
	readonly #alignmentFrom = memoized((text: string) => {
		const plain = plainText(text);
		const {before, after} = this.#alignment;
		return plain === before.text ? this.#alignment : new Alignment(new LinedText(plain), after);
	});

	readonly #otherFile = memoized((text: string) => ({
		lined: new LinedText(plainText(text)),
		imported: importedWords(text),
	}));

	readonly #hasOnlyEscapesAdded = memoized((key: string) => {
		const [start = 0, end = 0] = key.split(' ').map(Number);
		return this.#newWordsIn({start, end}, this.#alignment).length === 0;
	});

	of(problem: StandingProblem): Suppression | undefined {
		const {path, fromPath} = this.#change;
		return problem.path === path || problem.path === fromPath ? this.#inOwnFile(problem) : this.#inOther(problem);
	}

	/** Those that are no part of a suppression. */
	#newWordsIn(span: TextSpan, alignment: Alignment): TextToken[] {
		return alignment.insertedIn(span).filter(token => {
			const nearest = this.#added[countBefore(this.#added, each => each.span.start > token.start) - 1];
			return isWordToken(token) && token.text !== 'as' && !(nearest && spanHolds(nearest.span, token.start));
		});
	}

	#inOwnFile({diagnostic, text}: StandingProblem): Suppression | undefined {
		const alignment = this.#alignmentFrom(text);
		const place = placeAfter(spanOfProblem(diagnostic, alignment.before), alignment);
		if (place === undefined) return undefined;
		const near = this.#addedNear(place);
		const covering = near.find(each => spanHolds(each.covers, place) && hides(each, diagnostic));
		if (covering) return covering;

		// From further off, an escape is to blame only where nothing else can have been the fix.
		const isOnlyChange = (statement: TextSpan) =>
			spanHolds(statement, place) && this.#hasOnlyEscapesAdded(`${statement.start} ${statement.end}`);
		const inStatement = near.find(
			each => each.statement && isOnlyChange(each.statement) && hides(each, diagnostic),
		);
		if (inStatement || this.#byName.size === 0) return inStatement;
		const newWords = this.#newWordsIn(lineAround(alignment.after, place), alignment);
		const named = (word: string) =>
			this.#byName.has(word) && newWords.every(({text}) => text === word) ? this.#namesakesNear(word)(place) : [];
		const used = namesUsed(diagnostic, alignment.after, place, named);
		return used.find(({scope, suppression}) => spanHolds(scope, place) && hides(suppression, diagnostic))
			?.suppression;
	}

	#inOther({path, diagnostic, text}: StandingProblem): Suppression | undefined {
		const isModule = (module: string) => module === '.' || isWithin(module, path) || path === `${module}.rs`;
		const covering = this.#withModules.find(each => each.modules?.some(isModule) && hides(each, diagnostic));
		if (covering || this.#byName.size === 0) return covering;
		const {lined, imported} = this.#otherFile(text);
		const isKnown = ({name, owner, shared}: Untyped) => {
			if (shared !== 'imported') return shared === 'global';
			const isOwnerNamed = owner !== undefined && diagnostic.message.includes(owner);
			return isOwnerNamed || imported.has(owner ?? name) || imported.has(parse(this.#change.path).name);
		};
		const place = spanOfProblem(diagnostic, lined).start;
		const used = namesUsed(diagnostic, lined, place, word => this.#byName.get(word) ?? []);
		return used.find(name => isKnown(name) && hides(name.suppression, diagnostic))?.suppression;
	}
}
