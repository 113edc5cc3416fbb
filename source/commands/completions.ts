/** Each shell's script hands the typed words back to this command, and completes file names where it prints nothing. */
import type {Command} from 'commander';
import {CLIENTS} from '../agents/registry.js';

interface Candidate {
	word: string;
	description?: string;
}

const BASH_SCRIPT = `_sidelight() {
	COMPREPLY=($(command sidelight completions bash -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _sidelight sidelight`;

const ZSH_SCRIPT = `_sidelight() {
	local -a found
	found=(\${(f)"$(command sidelight completions zsh -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
	if (( $#found )); then _describe sidelight found; else _files; fi
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _sidelight sidelight`;

const FISH_SCRIPT = `function __sidelight_candidates
	set -l current (commandline -ct)
	command sidelight completions fish -- (commandline -opc)[2..] "$current" 2>/dev/null
end
complete -c sidelight -f -n 'count (__sidelight_candidates) >/dev/null' -a '(__sidelight_candidates)'`;

/** `separator` comes between a word and its description. */
const SHELLS = {
	bash: {script: BASH_SCRIPT, separator: undefined},
	zsh: {script: ZSH_SCRIPT, separator: ':'},
	fish: {script: FISH_SCRIPT, separator: '\t'},
};

const asCandidates = (words: readonly string[] = []): Candidate[] => words.map(word => ({word}));

function candidatesAfter(program: Command, words: readonly string[], isFlag: boolean): Candidate[] {
	if (words.includes('--')) return [];
	const help = program.createHelp();
	const optionsOf = (command: Command) => [...help.visibleOptions(command), ...help.visibleGlobalOptions(command)];
	const takingValue = (word: string | undefined, command: Command) =>
		optionsOf(command).find(({required, long, short}) => required && word && [long, short].includes(word));
	const name = words.find((word, at) => !word.startsWith('-') && !takingValue(words[at - 1], program));
	const command = program.commands.find(each => each.name() === name) ?? program;

	const option = takingValue(words.at(-1), command);
	if (option) return asCandidates(option.long === '--for' ? CLIENTS.map(each => each.name) : option.argChoices);
	if (isFlag)
		return optionsOf(command).map(({long, short = '', description}) => ({word: long ?? short, description}));
	if (name === undefined || name === 'help')
		return help.visibleCommands(program).map(each => ({word: each.name(), description: each.description()}));
	return asCandidates(command.registeredArguments[0]?.argChoices);
}

/** The last of `typed` is the word at the cursor. */
export function run(program: Command, shell: keyof typeof SHELLS, typed: readonly string[]): void {
	const {script, separator} = SHELLS[shell];
	const current = typed.at(-1);
	if (current === undefined) {
		process.stdout.write(`${script}\n`);
		return;
	}
	const lines = candidatesAfter(program, typed.slice(0, -1), current.startsWith('-'))
		.filter(({word}) => word.startsWith(current))
		.map(({word, description}) => (separator && description ? `${word}${separator}${description}\n` : `${word}\n`));
	process.stdout.write(lines.join(''));
}
