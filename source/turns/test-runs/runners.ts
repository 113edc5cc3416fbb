/** Tells test runners, and what prepares for them, by a command's words. */
import {basename} from 'node:path';

const ASSIGNMENT = /^\w+=/;
/** Flags that take the next word, and may stand before the word that matters. */
const TAKES_VALUE =
	/^(-[CFfp]|-pl|--(filter|dir|directory|prefix|workspace|cwd|with|project|package|group|extra|python|env-file|signal))$/;
/** To these `-s` means silent. To others, such as `timeout` and `mvn`, it takes a value. */
const SILENT_BY_S = /^(npm|pnpm|yarn|bun|make|task)$/;
const RUNS_NO_TESTS =
	/^(--help|--version|--collect-only|--co|--list|--listTests|--no-run|--watch|--watchAll|--dry-run)$/;

const WRAPPERS =
	/^(?:(?:env|time|nice|cross-env|xvfb-run|corepack|npx|pnpx|bunx|uvx|python[\d.]*|g?timeout \S+|(?:npm|pnpm|yarn|bundle) (?:exec|dlx)|(?:uv|poetry|pipenv|pdm|hatch|pixi|coverage) run) )*/;
const SCRIPT = String.raw`(?:npm|pnpm|yarn|bun|turbo|nx|lerna|make|just|task|rake|composer|deno)(?: workspace \S+)?(?: run| run-script| run-many| affected| task)?`;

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
function essence(words: readonly string[]): string {
	const isOwnFlag = (flag: string) =>
		(flag === '-w' && words[0] === 'npm') || (flag === '-s' && !SILENT_BY_S.test(basename(words[0] ?? '')));
	const takesValue = (flag = '') => TAKES_VALUE.test(flag) || isOwnFlag(flag);
	const isOperand = (word: string, at: number) =>
		!word.startsWith('-') && !ASSIGNMENT.test(word) && !takesValue(words[at - 1]);
	const [program = '', ...rest] = words.filter(isOperand);
	const unwrapped = [basename(program), ...rest].join(' ').replace(WRAPPERS, '');
	return unwrapped.replace(/^\S*\//, '');
}

export function runsTests(words: readonly string[]): boolean {
	if (words.some(word => RUNS_NO_TESTS.test(word))) return false;
	const command = essence(words);
	return TESTS.test(command) || (/^(node|tsx)( |$)/.test(command) && words.includes('--test'));
}

export const setsEnvironment = (words: readonly string[]): boolean =>
	/^(export|unset|source|\.|nvm)$/.test(words[0] ?? '') || words.every(word => ASSIGNMENT.test(word));

export const builds = (words: readonly string[]): boolean => BUILDS.test(essence(words));
