/** Files made of near-identical blocks, an edit to one, later edits, and what taking the first back must give. */

import {seeded} from '../../support/random-edits.js';

const STATEMENTS = ['check', 'log', 'lock', 'retry', 'flush'];

/** How one block is written. Only its name tells it from the others. */
export const LAYOUTS = {
	functions: (name, body) => [
		`function ${name}() {`,
		...body.map(each => `  ${each}();`),
		'  return null;',
		'}',
		'',
	],
	yaml: (name, body) => [`- name: ${name}`, ...body.map(each => `  ${each}: true`), '  enabled: yes'],
	json: (name, body) => [
		'  {',
		`    "id": "${name}",`,
		...body.map(each => `    "${each}": 1,`),
		'    "v": 0',
		'  },',
	],
	'json, name last': (name, body) => [
		'  {',
		...body.map(each => `    "${each}": 1,`),
		`    "id": "${name}"`,
		'  },',
	],
	ini: (name, body) => [`[${name}]`, ...body.map(each => `${each}=1`), 'end=1', ''],
	markdown: (name, body) => [`## ${name}`, '', ...body.map(each => `- ${each}`), '- done', ''],
	nested: (name, body) => [
		`def ${name}():`,
		'  try:',
		...body.map(each => `    ${each}()`),
		'  finally:',
		'    end()',
	],
	'plain lines, name last': (name, body) => ['begin', ...body, `was ${name}`],
	'plain lines': (name, body) => [`record ${name}`, ...body, 'end'],
};

/** Gives one scenario after another. `isRight` judges the text that a merge gave. */
export function* scenarios(seed, layout) {
	const random = seeded(seed);
	const statement = () => STATEMENTS[random(STATEMENTS.length)];
	const render = blocks =>
		`top\n\n${blocks.flatMap(({name, body}) => [...layout(name, body), ''].join('\n')).join('')}bottom\n`;

	for (;;) {
		let names = 0;
		const usual = Array.from({length: random(3)}, statement);
		const withLine = body => body.toSpliced(random(body.length + 1), 0, statement());
		const newBlock = () => ({name: `block${names++}`, body: random(2) ? usual : withLine(usual)});

		/** One edit, to any block but `spared`. */
		function edited(blocks, spared) {
			const at = random(blocks.length);
			const {name, body} = blocks[at];
			const kind = random(12);
			if (kind < 2) return blocks.toSpliced(random(blocks.length + 1), 0, newBlock());
			if (kind < 4) return blocks.length > 2 ? blocks.toSpliced(at, 1) : edited(blocks, spared);
			if (kind < 5 && spared) return blocks.toSpliced(at, 1).toSpliced(random(blocks.length), 0, blocks[at]);
			if (spared?.(name)) return blocks;
			if (kind < 8 || body.length === 0) return blocks.with(at, {name, body: withLine(body)});
			const line = random(body.length);
			return blocks.with(at, {name, body: kind < 10 ? body.toSpliced(line, 1) : body.with(line, statement())});
		}

		const target = Array.from({length: 3 + random(8)}, newBlock);
		const base = edited(target);
		const find = (blocks, name) => blocks.find(block => block.name === name);
		const {name} = base.find(block => !target.includes(block)) ?? target.find(block => !base.includes(block));
		let present = base;
		for (let edits = 1 + random(4); edits > 0; edits--) present = edited(present, each => each === name);
		const [was, made, now] = [target, base, present].map(blocks => find(blocks, name));

		const others = present.filter(block => block !== now);
		let results;
		if (!was) results = [others];
		else if (made) results = [present.map(block => (block === now ? was : block))];
		else {
			// A deleted block may return to any place that is in order with the neighbours that have stayed in order.
			const places = Array.from({length: present.length + 1}, (_, at) => present.toSpliced(at, 0, was));
			const order = blocks =>
				blocks
					.map(block => block.name)
					.filter(each => find(target, each) && (each === name || find(present, each)))
					.join();
			const inOrder = places.filter(blocks => order(blocks) === order(target));
			results = inOrder.length > 0 ? inOrder : places;
		}
		const texts = {base: render(base), present: render(present), target: render(target)};
		if (new Set(Object.values(texts)).size === 3)
			yield {...texts, isRight: text => results.some(blocks => render(blocks) === text)};
	}
}
