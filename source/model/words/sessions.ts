import {type ClientInfo, type Subagent, type Tokens, totalTokens} from '../sessions.js';

export const subagentName = (agent: Subagent): string => agent.description ?? (agent.prompt || agent.agentId);

export function describeTokens(tokens: Tokens): string {
	const shown = (amount: number) => amount.toLocaleString('en-US');
	const cache = `${shown(tokens.cacheRead)} cache read, ${shown(tokens.cacheWrite)} cache write`;
	return `${shown(totalTokens(tokens))} (${shown(tokens.input)} in, ${shown(tokens.output)} out, ${cache})`;
}

const eitherOf = (words: unknown[]): string =>
	[words.slice(0, -1).join(', '), words.at(-1)].filter(Boolean).join(' or ');

/** For a message that there are no sessions: each part names all the clients, as in "a, b or c". */
export function clientWords(clients: readonly ClientInfo[]) {
	const either = (partOf: (client: ClientInfo) => string | undefined) =>
		eitherOf(clients.map(partOf).filter(Boolean));
	return {
		labels: either(client => client.label),
		programs: either(client => client.resumeCommand[0]),
		places: either(client => client.place),
		variables: either(client => client.homeVariable),
	};
}
