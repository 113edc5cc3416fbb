/** Tells by a command's words whether it runs tests, prepares for them, or cannot be what ran them. */
import {basename} from 'node:path';
import {simpleCommands, unquoted} from '../../system/shell-line.js';

const ASSIGNMENT = /^\w+=/;
/** Flags that take the next word, and may stand before the word that matters. */
const TAKES_VALUE =
	/^(-[CFfp]|-pl|--(filter|dir|directory|prefix|workspace|cwd|with|project|package|group|extra|python|env-file|signal))$/;
/** To these `-s` means silent. To others, such as `timeout` and `mvn`, it takes a value. */
const SILENT_BY_S = /^(npm|pnpm|yarn|bun|make|task)$/;
const RUNS_NO_TESTS =
	/^(--help|--version|--collect-only|--co|--list|--listTests|--watch|--watchAll|--dry-run|-list|-DskipTests)$/;

const WRAPPERS =
	/^(?:(?:env|time|nice|sudo|command|xargs|cross-env|xvfb-run|corepack|npx|pnpx|bunx|uvx|python[\d.]*|g?timeout \S+|(?:npm|pnpm|yarn|bundle|mise) (?:exec|dlx|x)|(?:uv|poetry|pipenv|pdm|hatch|pixi|coverage) run) )*/;
const SCRIPT = String.raw`(?:npm|pnpm|yarn|bun|turbo|nx|lerna|make|just|mise|task|rake|composer|deno)(?: workspace \S+)?(?: run| run-script| run-many| affected| task)?`;

const TESTS = new RegExp(
	`^(?:${[
		String.raw`${SCRIPT} (?:t|tests?|test[:_-](?!watch|ui)\S+|\S+:test|e2e)`,
		'(?:(?:pnpm|yarn|bun) )?(?:vitest(?! (?:list|init|watch|bench))|jest|mocha|ava|tap|playwright test|cypress run)',
		String.raw`pytest|py\.test|unittest|tox|nox|(?:\S*/)?manage\.py test`,
		'(?:go|hatch|dotnet|swift|mix|zig build|bazel|dart|flutter|meson|rails|ng|sbt) test',
		String.raw`cargo (?:\+\S+ )?(?:test|t|nextest run)`,
		'(?:mvnw?|gradlew?)(?: clean)? (?:test|verify)',
		'gotestsum|ctest|rspec|phpunit|pest|bats',
	].join('|')})(?: |$)`,
);
const BUILDS = new RegExp(
	String.raw`^(?:${SCRIPT} (?:build|generate|codegen)\S*|tsc|make$|cmake|(?:go|cargo) build)(?: |$)`,
);

/** Without flags, assignments, and programs that only start another. */
export function essence(words: readonly string[]): string {
	const isOwnFlag = (flag: string) =>
		(flag === '-w' && words[0] === 'npm') || (flag === '-s' && !SILENT_BY_S.test(basename(words[0] ?? '')));
	const takesValue = (flag = '') => TAKES_VALUE.test(flag) || isOwnFlag(flag);
	const isOperand = (word: string, at: number) =>
		!word.startsWith('-') && !ASSIGNMENT.test(word) && !takesValue(words[at - 1]);
	const [program = '', ...rest] = words.filter(isOperand);
	const unwrapped = [basename(program), ...rest].join(' ').replace(WRAPPERS, '');
	return unwrapped.replace(/^\S*\//, '');
}

const declinesTests = (words: readonly string[]): boolean => words.some(word => RUNS_NO_TESTS.test(word));

export const onlyBuildsTests = (words: readonly string[]): boolean =>
	words.includes('--no-run') || (words.includes('-c') && essence(words).startsWith('go test'));

export function runsTests(words: readonly string[]): boolean {
	if (declinesTests(words) || onlyBuildsTests(words)) return false;
	const command = essence(words);
	return TESTS.test(command) || (/^(node|tsx)( |$)/.test(command) && words.includes('--test'));
}

export const setsEnvironment = (words: readonly string[]): boolean =>
	/^(export|unset|source|\.|nvm)$/.test(words[0] ?? '') || words.every(word => ASSIGNMENT.test(word));

export const builds = (words: readonly string[]): boolean => BUILDS.test(essence(words));

/** These print what is in a file, or what another machine has kept. */
const QUOTES = new RegExp(
	`^(?:${[
		'z?cat|tac|bat|nl|head|tail|less|more|[efz]?grep|rg|ag|sed|g?awk|perl|cut|sort|uniq|tr|column|strings|diff|jq|yq',
		'curl|wget|gh|glab|journalctl|sqlite3|unzip|tar|tmux|screen|pbpaste|sidelight',
		'git (?:show|diff|log|grep|blame|cat-file|notes|stash show)',
		String.raw`(?:docker|podman|kubectl|docker-compose|pm2|fly|heroku)(?: \S+)? logs`,
	].join('|')})(?: |$)`,
);
const CHORES = new RegExp(
	`^(?:${[
		'cd|pushd|popd|pwd|ls|tree|find|fd|wc|echo|printf|tee|true|false|test|sleep|wait|date|which|set|exit|read|kill',
		'mkdir|rm|rmdir|cp|mv|ln|touch|chmod|patch|git|jj|for|while|done|fi|case|esac',
		String.raw`\[\[?|\}|:`,
	].join('|')})(?: |$)`,
);
const OTHER_CHECKS = /\b(?:lint|eslint|fmt|gofmt|format|prettier|typecheck|vet|clippy|ruff|mypy|install)\b/;
const INTERPRETER = /^(?:python[\d.]*|node|ruby|deno|bun|sh|bash)$/;
const ELSEWHERE = /^(?:(?:docker|podman|kubectl|docker-compose)\b.* (?:exec|run)|ssh) /;

/** The commands of `sh -c`. */
export function innerLine(words: readonly string[]): string | undefined {
	const at = words.findIndex(word => /^(?:ba|z|da)?sh$/.test(basename(word)));
	return at >= 0 && /^-[a-z]*c$/.test(words[at + 1] ?? '') ? words[at + 2] : undefined;
}

/** Whether a report in its output would be one from another time. */
export function quotesText(words: readonly string[]): boolean {
	const command = essence(words);
	const inner = simpleCommands(innerLine(words) ?? '').map(each => each.words.map(unquoted));
	if (inner.length > 0) return inner.some(quotesText) && inner.every(each => quotesText(each) || isChore(each));
	if (ELSEWHERE.test(command) || words.includes('-exec')) return words.some(word => QUOTES.test(word));
	const [program = '', ...rest] = words;
	const isInlineCode = INTERPRETER.test(basename(program)) && /^(?:-[cep]?)?$/.test(rest[0] ?? '');
	const printsNoText = words.some(word => /^--(?:stat|oneline|name-only|name-status|in-place)$/.test(word));
	return isInlineCode || (QUOTES.test(command) && !printsNoText && !isChore(words));
}

/** Whether it runs no code of the project's. A git hook may, but a commit is nothing to repeat. */
export function isChore(words: readonly string[]): boolean {
	const command = essence(words);
	const editsInPlace = /^(?:sed|perl) /.test(command) && words.some(word => /^-p?i/.test(word));
	return editsInPlace || setsEnvironment(words) || (CHORES.test(command) && !QUOTES.test(command));
}

export const mayRunTests = (words: readonly string[]): boolean =>
	!isChore(words) && !quotesText(words) && !QUOTES.test(essence(words)) && !declinesTests(words);

/** A program of the project's own, such as `./e2e.sh`. */
export const isTestProgram = (words: readonly string[]): boolean =>
	mayRunTests(words) && /^(?:(?:ba)?sh (?:\S*\/)?)?[\w.-]*(?:test|e2e)[\w.-]*(?: |$)/.test(essence(words));

/** Of several commands in a line, the one with the most is taken to have run the tests. */
export function testLikeness(words: readonly string[]): number {
	const command = words.join(' ');
	if (OTHER_CHECKS.test(command) || builds(words)) return 0;
	if (/test|spec|e2e/i.test(command)) return 3;
	return /\b(?:check|verify|ci|all)\b/.test(command) ? 2 : 1;
}
