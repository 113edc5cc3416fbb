export const clamp = (value: number, lowest: number, highest: number): number =>
	Math.max(lowest, Math.min(highest, value));
