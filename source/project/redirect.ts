/** Makes text that names the live tree name the copy. Each path reappears below the copy's top, so a prefix is enough. */
import {homedir} from 'node:os';
import {namesIn} from '../system/folder-names.js';
import {isWithin, parentOf} from '../system/paths.js';

/** Plain, escaped in JSON, or in a URL's query. */
const SLASH = String.raw`(?:\\?/|%2f)`;
const HOME = String.raw`(?:~|\$HOME|\$\{HOME\})`;
/** Not the end of a longer path. What comes before may be a URL's start, or a flag as in -I/path. */
const STARTS_PATH = String.raw`(?:(?<![\w.@~})*\\])|(?<=%[\da-f]{2}|localhost|(?<![\w-])-[a-z]))`;
const ENDS_NAME = String.raw`(?![\w.\x80-\xff-])`;
const FIRST_SLASH = new RegExp(`^${SLASH}`, 'i');

const hex = (code: number, digits: number): string => code.toString(16).padStart(digits, '0');

/** Matches a character's bytes as they are, after a backslash, percent-encoded, or as JSON escapes them. */
function anySpellingOf(character: string): string {
	if (character === '/') return SLASH;
	if (/[a-z\d]/i.test(character)) return character;
	const bytes = [...Buffer.from(character)].map(byte => hex(byte, 2));
	const units = character.split('').map(unit => hex(unit.charCodeAt(0), 4));
	const spellings = [String.raw`\\?\x${bytes.join('\\x')}`, `%${bytes.join('%')}`, `\\\\u${units.join('\\\\u')}`];
	if (character === ' ') spellings.push('\\+');
	return `(?:${spellings.join('|')})`;
}

const spelt = (text: string): string =>
	`(?:${[text.normalize('NFC'), text.normalize('NFD')].map(form => Array.from(form, anySpellingOf).join('')).join('|')})`;

/** A folder such as /app is also a usual route, so it counts only where it ends a word or leads to what it holds. */
function endOf(folder: string): string {
	if (parentOf(folder) !== '') return ENDS_NAME;
	return String.raw`(?=$|[\s:;]|${SLASH}(?:${namesIn(folder).map(spelt).join('|')})${ENDS_NAME})`;
}

/** What every spelling of a path holds. Looking for these is far quicker than running the pattern. */
const plainWordsOf = (path: string): string[] => path.match(/[a-z\d]+/gi) ?? [];

export class Redirect {
	readonly #pattern: RegExp;
	readonly #plainWords: string[][];

	/** `top` is put in as it is, with no quoting or encoding. */
	constructor(
		folders: readonly string[],
		private readonly top: string,
	) {
		const home = homedir();
		const inHome = folders.filter(folder => isWithin(home, folder)).map(folder => folder.slice(home.length));
		const spellings = [
			...folders.map(folder => spelt(folder) + endOf(folder)),
			...inHome.map(rest => HOME + spelt(rest) + ENDS_NAME),
		];
		this.#pattern = new RegExp(`${STARTS_PATH}(?:${spellings.join('|')})`, 'gi');
		this.#plainWords = [...folders, ...inHome].map(plainWordsOf);
	}

	/** Gives a binary file back as it is, since a longer path would shift all that follows. */
	readonly bytes = (bytes: Buffer): Buffer => {
		const mayMatch = this.#plainWords.some(words => words.every(word => bytes.includes(word)));
		if (!mayMatch || bytes.includes(0)) return bytes;
		// One character a byte, so that the rest stays as it is in any encoding.
		const text = bytes.toString('latin1').replace(this.#pattern, path => this.#inCopy(path));
		return Buffer.from(text, 'latin1');
	};

	readonly text = (text: string): string => this.bytes(Buffer.from(text)).toString();

	#inCopy(path: string): string {
		const top = Buffer.from(this.top).toString('latin1');
		if (path.startsWith('~')) return top + Buffer.from(homedir()).toString('latin1') + path.slice(1);
		return top.replaceAll('/', FIRST_SLASH.exec(path)?.[0] ?? '/') + path;
	}
}
