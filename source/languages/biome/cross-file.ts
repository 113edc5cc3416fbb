/** Finds out whether any rule that is on may read other files than the one that it lints. In doubt, one does. */
import {createRequire} from 'node:module';
import {tableAt} from '../../checks/files/config-text.js';
import type {ToolRunner} from '../../checks/lsp/run-tool.js';
import {codeOf} from '../../system/errors.js';
import {asFields, type Fields, isFields} from '../../system/fields.js';
import {realPath} from '../../system/real-path.js';

/** For the rules of these domains, Biome scans the whole project. */
const SCANNING_DOMAINS = ['project', 'types'];
/** Stands for rules that are turned on together, and not by name. */
const UNNAMED = '*';

const isOn = (setting: unknown) =>
	!['off', 'none', undefined].includes((asFields(setting).level ?? setting) as string);

function rulesOnIn(table: Fields): string[] {
	return Object.entries(table).flatMap(([name, setting]) => {
		if (name === 'recommended') return [];
		if (name === 'preset') return setting === 'all' ? UNNAMED : [];
		if (!isOn(setting)) return [];
		// A rule's name has a capital, and a group's has none.
		if (/[A-Z]/.test(name)) return name;
		return isFields(setting) ? rulesOnIn(setting) : UNNAMED;
	});
}

/** The rules that configs and `--only` flags turn on beyond the recommended ones, which read no other file. */
export function addedRules(sections: readonly Fields[], flags: readonly string[]): string[] {
	const chosen = flags
		.filter(flag => flag.startsWith('--only='))
		.map(flag => /\w*[A-Z]\w*$/.exec(flag)?.[0] ?? UNNAMED);
	const configured = sections.flatMap(section => {
		const scans = SCANNING_DOMAINS.some(domain => isOn(tableAt(section, 'linter', 'domains')?.[domain]));
		return scans ? UNNAMED : rulesOnIn(tableAt(section, 'linter', 'rules') ?? {});
	});
	return [...new Set([...chosen, ...configured])];
}

/** npm's `biome` is a script that takes ten times as long to start as the program behind it. */
function nativeBiome(program: string): string {
	// The build for musl runs on any Linux, and is the only one that is installed where the other would not run.
	for (const build of ['-musl', '']) {
		try {
			const name = `@biomejs/cli-${process.platform}-${process.arch}${build}/biome`;
			return createRequire(realPath(program)).resolve(name);
		} catch (error) {
			if (!codeOf(error)) throw error;
		}
	}
	return program;
}

/** Asks Biome about each rule, since their domains change between its versions. */
export async function anyReadsOtherFiles(run: ToolRunner, program: string, rules: readonly string[]) {
	if (rules.includes(UNNAMED)) return true;
	const biome = nativeBiome(program);
	for (const rule of rules) {
		const lines = /^\w+$/.test(rule) ? (await run([biome, 'explain', rule])).split('\n') : [];
		const names = (name: string) => lines.includes(`- Name: ${name}`);
		if (!names(rule) || SCANNING_DOMAINS.some(names)) return true;
	}
	return false;
}
