/** Seeded random edits to the TypeScript files of any project. */
import {existsSync, readdirSync, renameSync, rmSync} from 'node:fs';
import {dirname, join, relative} from 'node:path';

const SYNTAX_ERROR = '\nconst = ;\n';

/** Each is an export with `TYPE` where a number or a string goes, and a use of it that needs the number. */
const PROBES = {
	'inferred type': ['export function NAME() { return TYPE; }', 'NAME()'],
	'private member': ['export class NAME { private value = TYPE; }', "new NAME()['value']"],
	'@internal member': [
		'export class NAME {\n\t/** @internal */\n\tvalue() { return TYPE; }\n}',
		'new NAME().value()',
	],
};

export function seeded(seed) {
	let state = seed >>> 0;
	return below => {
		state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
		return Math.floor((state / 2 ** 32) * below);
	};
}

export function randomEdits(project, seed) {
	const random = seeded(seed);
	const pick = items => items[random(items.length)];
	const sources = () =>
		readdirSync(project.root, {recursive: true})
			.filter(path => /(?<!\.d)\.ts$/.test(path) && !path.includes('node_modules'))
			.sort();
	const originals = new Map();
	const probes = [];
	let serial = 0;
	let withSyntaxError;

	const remember = path =>
		originals.has(path) || originals.set(path, existsSync(project.path(path)) ? project.read(path) : null);
	function rewrite(path, change) {
		remember(path);
		project.write(path, change(project.read(path)));
	}
	const specifier = (from, to) => `./${relative(dirname(from), to).replace(/\.ts$/, '.js')}`;
	const replaceOne = (pattern, replacement) => text => {
		const found = pick([...text.matchAll(pattern)]);
		return found
			? text.slice(0, found.index) + replacement(found[0]) + text.slice(found.index + found[0].length)
			: text;
	};
	function restore(path) {
		if (originals.get(path) === null) rmSync(project.path(path), {force: true});
		else project.write(path, originals.get(path));
		originals.delete(path);
	}

	const probeEdit = kind => path => {
		const live = probes.filter(
			probe =>
				probe.kind === kind &&
				existsSync(project.path(probe.path)) &&
				project.read(probe.path).includes(probe.mark),
		);
		if (live.length > 0) {
			const {path: holder, mark} = pick(live);
			return rewrite(holder, text =>
				text.includes(`${mark}1`) ? text.replace(`${mark}1`, `${mark}"s"`) : text.replace(`${mark}"s"`, `${mark}1`),
			);
		}
		const name = `probe${++serial}`;
		const [declaration, use] = PROBES[kind].map(text => text.replace('NAME', name));
		const user = pick(sources().filter(other => other !== path));
		const mark = `/* ${name} */ `;
		probes.push({kind, path, mark});
		rewrite(path, text => `${text}\n${declaration.replace('TYPE', `${mark}1`)}\n`);
		rewrite(
			user,
			text =>
				`${text}\nimport {${name}} from '${specifier(user, path)}';\nexport const ${name}Use: number = ${use};\n`,
		);
	};

	const fix = () => originals.size > 0 && restore(pick([...originals.keys()]));
	const edits = {
		fix,
		'fix several': () => [fix(), fix(), fix()],
		'break a body': path =>
			rewrite(
				path,
				replaceOne(/^\s+return /gm, found => `\nconst wrong${++serial}: number = '';${found}`),
			),
		'break a statement': path => rewrite(path, text => `${text}\nconst wrong${++serial}: number = '';\n`),
		'break a signature': path =>
			rewrite(
				path,
				replaceOne(/^export function \w+(<\w+>)?\(/gm, found => `${found}extra${++serial}: symbol, `),
			),
		'change a type': path =>
			rewrite(
				path,
				replaceOne(/: (number|string)\b/g, found => (found === ': number' ? ': string' : ': number')),
			),
		'drop an export': path =>
			rewrite(
				path,
				replaceOne(/^export (?=function|const|class|interface)/gm, () => ''),
			),
		'shift lines': path => rewrite(path, text => text.replace(/^\ufeff?/, start => `${start}// é😀\n\n`)),
		'save with BOM and CRLF': path =>
			rewrite(path, text => `\ufeff${text.replace(/^\ufeff/, '').replace(/\r?\n/g, '\r\n')}`),
		'break the syntax'(path) {
			rewrite(path, text => text + SYNTAX_ERROR);
			withSyntaxError = path;
		},
		add(path) {
			const added = join(dirname(path), pick(['', '[id]', 'new folder']), `added${++serial}.ts`);
			remember(added);
			project.write(
				added,
				`\ufeffimport * as all from '${specifier(added, path)}'; export const wrong: number = all;\n`,
			);
		},
		delete(path) {
			remember(path);
			rmSync(project.path(path));
		},
		rename(path) {
			const renamed = join(dirname(path), `renamed${++serial}.ts`);
			for (const each of [path, renamed]) remember(each);
			renameSync(project.path(path), project.path(renamed));
		},
		...Object.fromEntries(Object.keys(PROBES).map(kind => [kind, probeEdit(kind)])),
	};

	/** Makes one edit. A syntax error lasts for one step, since tsc says nothing else while there is one. */
	return function next() {
		if (withSyntaxError) rewrite(withSyntaxError, text => text.replace(SYNTAX_ERROR, ''));
		withSyntaxError = undefined;
		const kind = originals.size > 10 || sources().length < 4 ? 'fix several' : pick(Object.keys(edits));
		const path = pick(sources());
		edits[kind](path);
		return {kind, path, hasSyntaxError: !!withSyntaxError};
	};
}
