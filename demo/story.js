/** What the scripted agent does. */

const CURRENCY = `export type Currency = 'USD' | 'EUR' | 'GBP';
`;

const PRICE = `import type {Currency} from './currency';

export function formatPrice(cents: number, currency: Currency): string {
	return \`\${(cents / 100).toFixed(2)} \${currency}\`;
`;

const OLD_PRICE = `export function formatPrice(cents: number): string {
	return \`\${(cents / 100).toFixed(2)} USD\`;
`;

const ENDING = `The script ends here, with two callers still broken. Your turn:

1. Press \`1\` and pick an error.
2. \`Enter\` goes to the edit that caused it.
3. \`s\` goes to the subagent's step that made the edit.
4. \`z\`, then \`Enter\`, takes it back, and the errors go.`;

export async function tellStory(agent) {
	await agent.prompt('Demo script, not a model: add currencies to checkout');
	await agent.think('Prices are formatted in one place, so a currency has to get there.');
	await agent.read('src/price.ts');
	await agent.write('src/currency.ts', CURRENCY);
	await agent.delegate('add currency support', 'Make formatPrice take a currency.', async subagent => {
		await subagent.say('`formatPrice` hard-codes dollars. I will make the currency a parameter.');
		await subagent.edit('src/price.ts', OLD_PRICE, PRICE);
		return '`formatPrice` now takes a `Currency`.';
	});
	await agent.edit(
		'src/receipt.ts',
		"\treturn lines.join('\\n');",
		"\tconst rate = 1.1;\n\treturn lines.join('\\n') + '\\nThank you';",
	);
	await agent.bash('rm src/dollars.ts', 'Remove the unused dollar helper');
	await agent.say(ENDING, 'end_turn');
}
