/**
 * Runs every `*.bench.js` here, or those whose names are given, and prints one table.
 * A benchmark's default export resolves to rows of {what, value, reference, referenceValue, unit, goal}. With a
 * reference, `goal` is the highest ratio that passes; without one, the highest value.
 */
import {readdirSync} from 'node:fs';

const wanted = process.argv.slice(2);
const names = readdirSync(new URL('.', import.meta.url))
	.filter(file => file.endsWith('.bench.js'))
	.map(file => file.replace('.bench.js', ''))
	.filter(name => wanted.length === 0 || wanted.includes(name));

const amount = (value, unit) => `${value >= 100 ? Math.round(value) : Number(value.toPrecision(2))} ${unit}`.trim();

function tableRow({what, value, reference, referenceValue, unit, goal}) {
	const score = reference ? value / referenceValue : value;
	const verdict =
		goal === undefined
			? ''
			: `≤ ${goal}${reference ? '×' : ` ${unit}`.trimEnd()}, ${score <= goal ? 'met' : 'missed'}`;
	const against = reference ? [`${reference}: ${amount(referenceValue, unit)}`, `${score.toFixed(2)}×`] : ['', ''];
	return `| ${[what, amount(value, unit), ...against, verdict].join(' | ')} |`;
}

console.log('| What | sidelight | Reference | Ratio | Goal |\n|---|---|---|---|---|');
for (const name of names) {
	const {default: measure} = await import(`./${name}.bench.js`);
	for (const row of await measure()) console.log(tableRow(row));
}
