/** Tells which of the suppressions that one edit added hides a given problem. */
import {parse} from 'node:path';
import type {Suppression} from '../../languages/syntax/suppressions.js';
import type {UntypedName} from '../../languages/syntax/suppressions-reader.js';
import type {LspDiagnostic} from '../../model/diagnostics.js';
import {addTo, groupBy, memoized} from '../../system/collections.js';
import {countBefore, LinedText, plainText, spanHolds, type TextSpan} from '../../system/lined-text.js';
import {isWithin} from '../../system/paths.js';
import {Alignment, isWordToken, type Token} from './alignment.js';
import type {ChangedText} from './changed-text.js';
import {importedWords, lineAround, placeAfter, spanOfProblem, wordsAround} from './problem-places.js';

export interface StandingProblem {
	path: string;
	diagnostic: LspDiagnostic;
	/** Its file, as it was while the problem stood. */
	text: string;
}

type Untyped = UntypedName & {suppression: Suppression};

/** One that covers more lines is tried for every problem, and not listed under each line. */
const MOST_LINES_LISTED = 100;

const hides = (suppression: Suppression, found: LspDiagnostic) => suppression.hides(found, suppression.rules);

export class Hiding {
	readonly #change: ChangedText;
	readonly #alignment: Alignment;
	readonly #added: readonly Suppression[];
	readonly #byLine = new Map<number, Suppression[]>();
	readonly #wide: Suppression[] = [];
	readonly #withModules: Suppression[];
	readonly #byName: Map<string, Untyped[]>;

	constructor(change: ChangedText, alignment: Alignment, added: readonly Suppression[]) {
		this.#change = change;
		this.#alignment = alignment;
		this.#added = added;
		for (const suppression of added) {
			const {covers, statement = covers} = suppression;
			const first = alignment.after.lineAt(Math.min(covers.start, statement.start));
			const last = alignment.after.lineAt(Math.max(covers.end, statement.end));
			if (last - first > MOST_LINES_LISTED) this.#wide.push(suppression);
			else for (let line = first; line <= last; line++) addTo(this.#byLine, line, suppression);
		}
		this.#withModules = added.filter(({modules}) => modules?.length);
		const isNew = (start?: number) =>
			start !== undefined && alignment.insertedIn({start, end: start + 1}).length > 0;
		const names = added.flatMap(suppression => (suppression.names ?? []).map(name => ({...name, suppression})));
		this.#byName = groupBy(
			names.filter(({declaredAt}) => !isNew(declaredAt)),
			({name}) => name,
		);
	}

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
	#newWordsIn(span: TextSpan, alignment: Alignment): Token[] {
		return alignment.insertedIn(span).filter(token => {
			const nearest = this.#added[countBefore(this.#added, each => each.span.start > token.start) - 1];
			return isWordToken(token) && token.text !== 'as' && !(nearest && spanHolds(nearest.span, token.start));
		});
	}

	#inOwnFile({diagnostic, text}: StandingProblem): Suppression | undefined {
		const alignment = this.#alignmentFrom(text);
		const place = placeAfter(spanOfProblem(diagnostic, alignment.before), alignment);
		if (place === undefined) return undefined;
		const near = [...(this.#byLine.get(alignment.after.lineAt(place)) ?? []), ...this.#wide];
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
		return this.#namesUsed(diagnostic, alignment.after, place).find(
			({name, scope}) => spanHolds(scope, place) && newWords.every(word => word.text === name),
		)?.suppression;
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
		return this.#namesUsed(diagnostic, lined, spanOfProblem(diagnostic, lined).start).find(isKnown)?.suppression;
	}

	#namesUsed(diagnostic: LspDiagnostic, lined: LinedText, place: number): Untyped[] {
		const named = (word: string) => this.#byName.get(word) ?? [];
		const inCode = wordsAround(lined, place).flatMap(({text, start}) =>
			named(text).filter(({role}) => role !== 'callee' || start < place),
		);
		const inMessage = (diagnostic.message.match(/[\w$]+/g) ?? [])
			.flatMap(named)
			.filter(({role}) => role === 'type');
		return [...inCode, ...inMessage].filter(({suppression}) => hides(suppression, diagnostic));
	}
}
