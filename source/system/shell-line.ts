/** Splits a shell line into its simple commands. It only reads: nothing is expanded or run. */

import {homedir} from 'node:os';
import {resolve} from 'node:path';

export interface SimpleCommand {
	/** As written, with their quotes. Redirections are left out. */
	words: string[];
	/** The files that its output is redirected to, as written. */
	outputs: string[];
	/** What follows it. A line break and the line's end count as `;`. */
	next: '&&' | '||' | '|' | ';' | '&';
	/** Names the subshells that it is in. An outer one's is the start of an inner one's. */
	scope: string;
}

const QUOTED = String.raw`'[^']*'|"(?:[^"\\]|\\.)*"|${'`[^`]*`'}|\$\([^)]*\)|\\.`;
const WORD = String.raw`(?:${QUOTED}|[^\s;&|()<>'"\\])+`;
const TOKEN = new RegExp(
	[
		String.raw`(?:[ \t\r]+|\\\n|#[^\n]*)`,
		String.raw`<<-?[ \t]*(?<heredoc>${WORD})`,
		String.raw`(?:&>>?|\d?>[>|]?)[ \t]*(?<output>${WORD})`,
		String.raw`\d?(?:[<>]&?|<<<)[ \t]*${WORD}`,
		String.raw`(?<operator>&&|\|\||\|&?|[;&\n])`,
		'(?<bracket>[()])',
		`(?<word>${WORD})`,
	].join('|'),
	'gys',
);

export const unquoted = (word: string): string => word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, '$1$2$3');

/** Empty for a line that is not understood. */
export function simpleCommands(line: string): SimpleCommand[] {
	const commands: SimpleCommand[] = [];
	const subshells: number[] = [];
	const heredocs: string[] = [];
	let current: SimpleCommand | undefined;
	let at = 0;
	while (at < line.length) {
		TOKEN.lastIndex = at;
		const {heredoc, output, operator, bracket, word} = TOKEN.exec(line)?.groups ?? {};
		if (TOKEN.lastIndex === 0) return [];
		at = TOKEN.lastIndex;
		if (heredoc) heredocs.push(unquoted(heredoc));
		if (bracket === '(') subshells.push(at);
		if (bracket === ')') subshells.pop();
		if ((word || output) && !current) {
			current = {words: [], outputs: [], next: ';', scope: subshells.map(start => `${start}/`).join('')};
			commands.push(current);
		}
		if (word) current?.words.push(word);
		if (output) current?.outputs.push(output);
		if (operator && current) current.next = operator.replace('\n', ';').replace('|&', '|') as SimpleCommand['next'];
		if (operator) current = undefined;
		if (operator === '\n') for (const end of heredocs.splice(0)) at = afterLine(line, at, end);
	}
	return commands;
}

function afterLine(text: string, from: number, wanted: string): number {
	let at = from;
	for (const line of text.slice(from).split('\n')) {
		at += line.length + 1;
		if (line.trim() === wanted) break;
	}
	return at;
}

/** `plain` are its words without their quotes, and `folder` is where it runs. */
export type PlacedCommand = SimpleCommand & {plain: string[]; folder: string};

/** Longer lines write files, and are not read. */
const LONGEST_LINE = 100_000;

export const pathNamedBy = (word: string, folder: string): string =>
	resolve(folder, word.replace(/^~(?=\/|$)/, homedir));

/** Follows `cd` through a line that starts in `cwd`. */
export function placedCommands(line: string, cwd: string): PlacedCommand[] {
	let moves = [{scope: '', folder: cwd}];
	return simpleCommands(line.length > LONGEST_LINE ? '' : line).map(command => {
		moves = moves.filter(({scope}) => command.scope.startsWith(scope));
		const folder = moves.at(-1)?.folder ?? cwd;
		const plain = command.words.map(unquoted);
		if (plain[0] === 'cd' || plain[0] === 'pushd') {
			const target = pathNamedBy(plain[1] ?? '~', folder);
			moves = [...moves.filter(({scope}) => scope !== command.scope), {scope: command.scope, folder: target}];
		}
		return {...command, plain, folder};
	});
}
