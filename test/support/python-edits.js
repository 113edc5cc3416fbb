/** Seeded random edits to any Python code, most of them inside functions, where a shortcut has to decide. */
import {seeded} from './random-edits.js';

const VALUES = ['1', '"é"', 'None', '[1.5]'];
const MOST_EDITED = 3;
const SIGNATURE_END = /^( *)(?:(?:async )?def .*|\).*):\n/gm;
const SIMPLE_STATEMENT = /^( {4,})(?:return|raise|assert|[\w.]+(?:\(| = )).*[^\n([{,:"\\]\n/gm;
/** Shapes that real code has too seldom. Others can see the type of each value in it. */
const RARE_SHAPES = `from typing import Protocol

total = 0


def counter():
    count = 0

    def reset() -> None:
        nonlocal count
        count = 1

    def get():
        return count

    return get


def clear() -> None:
    global total
    total = 1


async def fetch() -> object:
    value = 1
    return value


class Sized(Protocol):
    def size(self) -> int:
        return 1


class Box(Sized):
    def __init__(self) -> None:
        first = 1
        self._first = first
        for self._each in [first]:
            pass
`;
const USES = 'reveal_type(rare_shapes.counter()())\nreveal_type(rare_shapes.fetch())\nrare_shapes.Box()\n';

/** A module that has the checker print the type of every function and attribute, so that any change to one shows. */
function revealing(files) {
	const parts = Object.entries(files).map(([path, text]) => {
		const module = path.replace(/(\/__init__)?\.py$/, '').replaceAll('/', '.');
		const blocks = text.split(/^(?=class |def |async def )/m);
		const uses = blocks.map((block, index) => {
			const [, word, name] = /^(class|def|async def) (\w+)/.exec(block) ?? [];
			if (word !== 'class') return name ? `reveal_type(${module}.${name})\n` : '';
			const members = new Set(['added', ...Array.from(block.matchAll(/(?:self\.|def )(\w+)/g), found => found[1])]);
			const lines = Array.from(members, member => `    reveal_type(it.${member})\n`);
			return `def use_${module.replaceAll('.', '_')}_${index}(it: ${module}.${name}) -> None:\n${lines.join('')}`;
		});
		return `import ${module}\nreveal_type(${module}.added)\n${uses.join('')}`;
	});
	return parts.join('') + USES;
}

/** Gives the sources with two more modules, and a function that says what the next edit is. */
export function pythonEdits(sources, seed) {
	const originals = {...sources, 'rare_shapes.py': RARE_SHAPES};
	const current = {...originals};
	const random = seeded(seed);
	const pick = items => items[random(items.length)];

	const replaceOne = (pattern, replacement) => text => {
		const found = pick([...text.matchAll(pattern)]);
		if (!found) return text;
		return text.slice(0, found.index) + replacement(...found) + text.slice(found.index + found[0].length);
	};
	const startBodyWith = statement =>
		replaceOne(SIGNATURE_END, (line, indent) => `${line}${indent}    ${statement()}\n`);
	const edits = {
		'break a body': startBodyWith(() => `wrong: int = ${pick(VALUES)}`),
		'break a statement': replaceOne(SIMPLE_STATEMENT, (line, indent) => `${indent}len(1)\n${line}`),
		'drop a statement': replaceOne(SIMPLE_STATEMENT, (_, indent) => `${indent}pass\n`),
		'leave early': startBodyWith(() => pick(['return', 'raise NotImplementedError', 'assert False'])),
		'change a value': replaceOne(/^( {4,}(?:[\w.]+ =|return) )[\w.]+$/gm, (_, start) => start + pick(VALUES)),
		'change a condition': replaceOne(/^( +if ).*:$/gm, (_, start) => `${start}${pick(['False', 'True'])}:`),
		'rename an attribute': replaceOne(/self\.\w+(?=(: .*)? = )/g, name => `${name}_2`),
		'add an attribute': startBodyWith(() => `self.added = ${pick(VALUES)}`),
		'add a global': startBodyWith(() => `global added; added = ${pick(VALUES)}`),
		'add a yield': startBodyWith(() => 'yield 1'),
		'add a comment': startBodyWith(() => pick(['# é😀', '# pyright: strictListInference=true'])),
		'empty a body': replaceOne(
			/^( +)(def .*:\n)(?:\1 .*\n)+/gm,
			(_, indent, head) => `${indent}${head}${indent}    ...\n`,
		),
		'change a return type': replaceOne(/ -> [^:\n]+:$/gm, () => pick([':', ' -> bytes:'])),
		'break the syntax': startBodyWith(() => pick(['if', '  indented = 1', 'print "old"'])),
	};

	let broken;
	function choose() {
		const edited = Object.keys(current).filter(path => current[path] !== originals[path]);
		if (broken || edited.length > MOST_EDITED) {
			const path = broken?.path ?? pick(edited);
			const text = broken?.text ?? originals[path];
			broken = undefined;
			return {kind: 'restore', path, text};
		}
		const kind = pick(Object.keys(edits));
		const path = pick([...Object.keys(current), 'rare_shapes.py', ...edited]);
		const text = edits[kind](current[path]);
		if (text === current[path]) return choose();
		if (kind === 'break the syntax') broken = {path, text: current[path]};
		return {kind, path, text};
	}

	function next() {
		const edit = choose();
		current[edit.path] = edit.text;
		return edit;
	}
	return {files: {...originals, 'reveal.py': revealing(originals)}, next};
}
