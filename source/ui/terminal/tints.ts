/** The backgrounds of changed lines and words. They are mixed from the terminal's own, so they suit a light one and a dark one. */
import type {Tint} from '../text/line.js';

export type Rgb = readonly [number, number, number];
/** The parameters that set each. */
export type Tints = Record<Tint, string>;

const GREEN: Rgb = [46, 170, 70];
const RED: Rgb = [240, 70, 70];
const SHARES = {line: 0.16, word: 0.42};
/** Among 256 colours, the faintest greens and reds. */
const INDEXED: Record<'light' | 'dark', Record<Tint, number>> = {
	light: {added: 194, removed: 224, 'added-word': 157, 'removed-word': 217},
	dark: {added: 22, removed: 52, 'added-word': 28, 'removed-word': 88},
};

/** For a terminal that does not answer when it is asked. */
function backgroundIn({COLORFGBG}: NodeJS.ProcessEnv): Rgb | undefined {
	const index = /;(\d+)$/.exec(COLORFGBG ?? '')?.[1];
	if (index === undefined) return undefined;
	return index === '7' || index === '15' ? [255, 255, 255] : [0, 0, 0];
}

/** Undefined if the terminal lacks the colours, or its background is not known: a wrong guess would hide the text. */
export function tintsFor(answered: Rgb | undefined, env: NodeJS.ProcessEnv): Tints | undefined {
	const background = answered ?? backgroundIn(env);
	if (!background) return undefined;
	if (/^(truecolor|24bit)$/.test(env.COLORTERM ?? '')) {
		const mixed = (color: Rgb, share: number) =>
			`48;2;${background.map((own, at) => Math.round(own + ((color[at] ?? 0) - own) * share)).join(';')}`;
		return {
			added: mixed(GREEN, SHARES.line),
			removed: mixed(RED, SHARES.line),
			'added-word': mixed(GREEN, SHARES.word),
			'removed-word': mixed(RED, SHARES.word),
		};
	}
	if (!env.TERM?.includes('256color')) return undefined;
	const [red, green, blue] = background;
	const indexes = INDEXED[0.3 * red + 0.59 * green + 0.11 * blue > 128 ? 'light' : 'dark'];
	return Object.fromEntries(Object.entries(indexes).map(([tint, index]) => [tint, `48;5;${index}`])) as Tints;
}
