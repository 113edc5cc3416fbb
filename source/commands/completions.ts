/** Each shell's script hands the typed words back to this command, and completes file names if it prints nothing and exits with 0. */
import type {Command} from 'commander';
import {CLIENTS} from '../agents/registry.js';

interface Candidate {
	word: string;
	description?: string;
}

interface Completion {
	candidates: Candidate[];
	takesPath: boolean;
}

const BASH_SCRIPT = `_sidelight() {
	COMPREPLY=($(command sidelight completions bash -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)) ||
		compopt +o default 2>/dev/null
}
complete -o default -F _sidelight sidelight`;

const ZSH_SCRIPT = `_sidelight() {
	local -a found
	found=(\${(f)"$(command sidelight completions zsh -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
	if (( $? || $#found )); then _describe sidelight found; else _files; fi
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _sidelight sidelight`;

const FISH_SCRIPT = `function __sidelight_candidates
	set -l current (commandline -ct)
	command sidelight completions fish -- (commandline -opc)[2..] "$current" 2>/dev/null
end
function __sidelight_takes_no_path
	set -l found (__sidelight_candidates); or return 0
	set -q found[1]
end
complete -c sidelight -f -n __sidelight_takes_no_path -a '(__sidelight_candidates)'`;

/** `separator` comes between a word and its description. */
const SHELLS = {
	bash: {script: BASH_SCRIPT, separator: undefined},
	zsh: {script: ZSH_SCRIPT, separator: ':'},
	fish: {script: FISH_SCRIPT, separator: '\t'},
};

/** The names of values that may be paths. A `<session>` may be a transcript's. */
const PATH_NAME = /file|path|dir|folder|place|command|^session$/;
const NO_PATH_EXIT_CODE = 1;

const asCandidates = (words: readonly string[] = []): Candidate[] => words.map(word => ({word}));

function completionAfter(program: Command, words: readonly string[], isFlag: boolean): Completion {
	if (words.includes('--')) return {candidates: [], takesPath: true};
	const help = program.createHelp();
	const optionsOf = (command: Command) => [...help.visibleOptions(command), ...help.visibleGlobalOptions(command)];
	const takingValue = (word: string | undefined, command: Command) =>
		optionsOf(command).find(({required, long, short}) => required && word && [long, short].includes(word));
	const name = words.find((word, at) => !word.startsWith('-') && !takingValue(words[at - 1], program));
	const command = program.commands.find(each => each.name() === name) ?? program;

	const option = takingValue(words.at(-1), command);
	if (option) {
		const choices = option.long === '--for' ? CLIENTS.map(each => each.name) : option.argChoices;
		return {candidates: asCandidates(choices), takesPath: PATH_NAME.test(option.flags.split('<')[1] ?? '')};
	}
	const takesPath = command.registeredArguments.some(argument => PATH_NAME.test(argument.name()));
	if (isFlag) {
		const flags = optionsOf(command).map(({long, short = '', description}) => ({word: long ?? short, description}));
		return {candidates: flags, takesPath};
	}
	if (name === undefined || name === 'help') {
		const names = help.visibleCommands(program).map(each => ({word: each.name(), description: each.description()}));
		return {candidates: names, takesPath: name === undefined};
	}
	return {candidates: asCandidates(command.registeredArguments[0]?.argChoices), takesPath};
}

/** The last of `typed` is the word at the cursor. */
export function run(program: Command, shell: keyof typeof SHELLS, typed: readonly string[]): void {
	const {script, separator} = SHELLS[shell];
	const current = typed.at(-1);
	if (current === undefined) {
		process.stdout.write(`${script}\n`);
		return;
	}
	const {candidates, takesPath} = completionAfter(program, typed.slice(0, -1), current.startsWith('-'));
	const lines = candidates
		.filter(({word}) => word.startsWith(current))
		.map(({word, description}) => (separator && description ? `${word}${separator}${description}\n` : `${word}\n`));
	process.stdout.write(lines.join(''));
	if (lines.length === 0 && !takesPath) process.exitCode = NO_PATH_EXIT_CODE;
}
