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

const ENDING = `The script ends here, with one caller broken and another's error only hidden. Your turn:

1. Press \`1\` and pick the error, or the concern above it.
2. \`Enter\` goes to the edit that caused it.
3. \`s\` goes to the subagent's step that made the edit.
4. \`z\`, then \`Enter\`, takes it back, and the error goes.

Or review the turn: \`0\`, then \`Enter\`. Space keeps a hunk, \`z\` drops one, and \`c\` comments on one. I get your comments when you leave the review, and I wait for them.`;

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
	await agent.meanwhileThePerson('src/receipt.ts', 'padStart(4', 'padStart(6');
	await agent.edit('src/receipt.ts', 'isMember ? 60 : 30', 'isMember ? 90 : 14');
	await agent.bash('rm src/dollars.ts', 'Remove the unused dollar helper');
	await agent.edit('src/cart.ts', '\treturn formatPrice', '\t// @ts-ignore\n\treturn formatPrice');
	await agent.say(ENDING, 'end_turn');

	const told = await agent.waitForComment();
	await agent.prompt('Demo script, not a model: see my comment');
	await agent.say(`I was told:\n\n> ${told}\n\nA model would act on that. This script adds a currency.`);
	await agent.write('src/currency.ts', CURRENCY.replace("'GBP'", "'GBP' | 'CHF'"));
	await agent.say('Done. The review now has this change, and nothing that you have kept.', 'end_turn');
	await agent.stop();
}
