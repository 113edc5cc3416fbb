/** Follows the programs that typescript-eslint gives to rules that use types. Paths are absolute. */
import {createRequire} from 'node:module';
import type TypeScript from 'typescript-6';
import {textAt} from '../../checks/files/disk.js';
import {remembered} from '../../system/collections.js';
import {isComponent} from '../typescript/frameworks/components.js';
import {ProgramReach} from '../typescript/reach/program-reach.js';

interface Followed {
	reach: ProgramReach;
	/** The latest one. */
	program: TypeScript.Program;
	/** The latest one that `reach` has seen. */
	compared?: TypeScript.Program;
	/** The files that are linted with it. */
	users: Set<string>;
}

const {cache} = createRequire(import.meta.url);
const parserModules = (end: string) =>
	Object.keys(cache).filter(file => file.endsWith(`/typescript-estree/dist/${end}`));

export class TypedPrograms {
	/** By config. */
	readonly #followed = new Map<unknown, Followed>();
	readonly #affected = new Set<string>();

	note(file: string, program: TypeScript.Program): void {
		const [parser] = parserModules('parser.js');
		const {configFilePath} = program.getCompilerOptions();
		// Without a config, some versions make a program of the one file.
		if (!parser || (!configFilePath && program.getSourceFiles().length === 1)) return;
		const followed = remembered(this.#followed, configFilePath, () => {
			const {SyntaxKind}: typeof TypeScript = createRequire(parser)('typescript');
			// Plain TypeScript cannot import a component, though the parser puts its script in the program.
			return {reach: new ProgramReach(SyntaxKind, path => !isComponent(path)), program, users: new Set<string>()};
		});
		followed.program = program;
		followed.users.add(file);
	}

	/** Call after linting, before anything else changes the programs. */
	compare(): void {
		for (const followed of this.#followed.values()) {
			const {reach, program, compared, users} = followed;
			if (program === compared) continue;
			followed.compared = program;
			const affected = reach.advance(program);
			if (!compared) continue;
			for (const file of users) if (affected === 'everything' || affected.has(file)) this.#affected.add(file);
		}
	}

	takeAffected(): string[] {
		const affected = [...this.#affected];
		this.#affected.clear();
		return affected;
	}

	has(file: string): boolean {
		return [...this.#followed.values()].some(({reach}) => reach.has(file));
	}

	/** For each program that holds an old text of one of these files, the files whose linting would refresh it. */
	usersOfOutdated(files: readonly string[]): Set<string>[] {
		const texts = files.filter(file => !isComponent(file)).map(file => ({file, text: textAt(file)}));
		const isOutdated = ({program}: Followed) =>
			texts.some(({file, text}) => (program.getSourceFile(file)?.text.replace(/^\ufeff/, '') ?? text) !== text);
		return [...this.#followed.values()].filter(isOutdated).map(({users}) => users);
	}

	users(): Set<string>[] {
		return Array.from(this.#followed.values(), each => each.users);
	}

	/** Makes the parser read everything anew. False if the parser is too old for that. */
	reset(): boolean {
		const modules = parserModules('clear-caches.js');
		for (const file of modules) cache[file]?.exports.clearCaches();
		return modules.length > 0 || this.#followed.size === 0;
	}

	graphs(): ReturnType<ProgramReach['graph']>[] {
		return Array.from(this.#followed.values(), ({reach}) => reach.graph());
	}
}
