/** Seeded random edits to the scripts and components of a web project. */
import {existsSync, readdirSync, renameSync, rmSync} from 'node:fs';
import {dirname, extname, join, relative} from 'node:path';
import {seeded} from './random-edits.js';

const SOURCE = /(?<!\.d)\.(tsx?|vue|svelte|astro)$/;
/** Where a component's script ends, and where its markup can take one more element. */
const SCRIPT_END = {'.vue': /^<\/script>/m, '.svelte': /^<\/script>/m, '.astro': /(?<=\n)---/};
const MARKUP = {
	'.vue': (text, name) => text.replace(/^<\/template>/m, `<p>{{ ${name} }}</p>\n$&`),
	'.svelte': (text, name) => `${text}\n<p>{${name}}</p>\n`,
	'.astro': (text, name) => `${text}\n<p>{${name}}</p>\n`,
	'.tsx': (text, name) => `${text}\nexport const Uses${name} = () => <p>{${name}}</p>;\n`,
};
const EMPTY = {
	'.vue': '<script setup lang="ts">\n</script>\n<template>\n<p>new</p>\n</template>\n',
	'.svelte': '<script lang="ts">\n</script>\n<p>new</p>\n',
	'.astro': '---\n---\n<p>new</p>\n',
};

function withStatement(path, text, statement) {
	const end = SCRIPT_END[extname(path)];
	return end ? text.replace(end, `${statement}\n$&`) : `${text}\n${statement}\n`;
}

/** Each call of what it returns makes one edit below `folder`, and says which. */
export function webEdits(project, folder, seed) {
	const random = seeded(seed);
	const pick = items => items[random(items.length)];
	const sources = () =>
		readdirSync(project.path(folder), {recursive: true})
			.filter(path => SOURCE.test(path))
			.sort()
			.map(path => join(folder, path));
	const originals = new Map();
	const helpers = [];
	let serial = 0;

	function write(path, text) {
		if (!originals.has(path)) originals.set(path, existsSync(project.path(path)) ? project.read(path) : null);
		project.write(path, text);
	}
	const add = (path, statement) => write(path, withStatement(path, project.read(path), statement));
	function restore(path) {
		if (originals.get(path) === null) rmSync(project.path(path), {force: true});
		else project.write(path, originals.get(path));
		originals.delete(path);
	}
	function changeHelper(change) {
		const helper = pick(helpers.filter(path => existsSync(project.path(path))));
		if (helper) write(helper, change(project.read(helper)));
		else edits['use a new helper'](pick(sources()));
	}
	const swap = (one, other) => text => (text.includes(one) ? text.replace(one, other) : text.replace(other, one));

	const edits = {
		restore: () => originals.size > 0 && restore(pick([...originals.keys()])),
		'a wrong type': path => add(path, `const wrong${++serial}: number = 'é😀'; console.log(wrong${serial});`),
		'a lint problem': path => add(path, pick(['debugger;', `var unused${++serial}: any = 1;`])),
		'an unknown name in the markup': path =>
			write(path, MARKUP[extname(path)](project.read(path), `unknown${++serial}`)),
		'use a new helper'(path) {
			const name = `helper${++serial}`;
			helpers.push(join(folder, `${name}.ts`));
			write(helpers.at(-1), `export function ${name}(amount: number) {\n\treturn amount;\n}\n`);
			const from = relative(dirname(path), join(folder, name)).replace(/^(?!\.)/, './');
			add(path, `import {${name}} from '${from}';\n${name}(1);\nconsole.log(${name}(2).toFixed());`);
		},
		"a helper's parameter": () => changeHelper(swap('amount: number', 'amount: string')),
		"a helper's result": () => changeHelper(swap('return amount', 'return Promise.resolve(amount)')),
		'drop an export': path => write(path, project.read(path).replace(/^export (?=function|const|class)/m, '')),
		'a required prop': path =>
			write(path, project.read(path).replace(/defineProps<\{|interface Props \{/, `$& extra${++serial}: number;`)),
		'save with BOM and CRLF': path =>
			write(
				path,
				`\ufeff${project
					.read(path)
					.replace(/^\ufeff/, '')
					.replace(/\r?\n/g, '\r\n')}`,
			),
		add(path) {
			const added = join(dirname(path), `Added${++serial}${extname(path)}`);
			write(
				added,
				withStatement(added, EMPTY[extname(path)] ?? 'export {};', `const n: number = ''; console.log(n);`),
			);
		},
		delete(path) {
			write(path, project.read(path));
			rmSync(project.path(path));
		},
		rename(path) {
			const renamed = join(dirname(path), `Renamed${++serial}${extname(path)}`);
			write(path, project.read(path));
			originals.set(renamed, null);
			renameSync(project.path(path), project.path(renamed));
		},
	};

	return function next() {
		const isCrowded = originals.size > 8 || sources().length < 2;
		const path = pick(sources());
		const kinds = Object.keys(edits).filter(kind => !kind.includes('markup') || extname(path) in MARKUP);
		const kind = isCrowded ? 'restore' : pick(kinds);
		edits[kind](path);
		return `${kind}: ${path}`;
	};
}
